import { limits } from "../../engine/limits.ts";
import type { Value } from "../slot.ts";
import { type Evaluation, hole, type Outline, type Quoting, type Template, UnreadableScript } from "./syntax.ts";

export interface HereDocument {
  readonly delimiter: string;
  readonly delimiterStart: number;
  readonly delimiterEnd: number;
  readonly stripsTabs: boolean;
}

/** A position in a template, and what has been found up to there. */
export class Scanner {
  readonly outline: Outline = {
    commands: [],
    sites: [],
    evaluations: [],
    nested: [],
    edits: [],
    forwardOnly: true,
    needsBash: false,
  };
  readonly code: string;
  at = 0;
  /** Here-documents whose bodies start on the next line. */
  pending: HereDocument[] = [];
  private readonly values: readonly Value[];
  private depth = 0;

  constructor({ code, values }: Template) {
    this.code = code;
    this.values = values;
  }

  /** The next character, or nothing at the end. */
  get char(): string {
    return this.code.charAt(this.at);
  }

  /** What a sticky pattern matches here. */
  peek(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    return pattern.exec(this.code)?.[0];
  }

  take(pattern: RegExp): string | undefined {
    const text = this.peek(pattern);
    this.at += text?.length ?? 0;
    return text;
  }

  /** Passes one character, which must be there, and notes how it is quoted if it is a hole. */
  advance(quoting: Quoting): string {
    const { char } = this;
    if (!char) throw new UnreadableScript("a quote or bracket is not closed");
    const value = this.values[this.outline.sites.length];
    if (char === hole && value) this.outline.sites.push({ at: this.at, value, quoting });
    this.at++;
    return char;
  }

  /** Rewrites the next character. */
  replace(text: string): void {
    this.outline.edits.push({ start: this.at, end: ++this.at, text });
  }

  /** Notes that the shell evaluates what has been read since `start`. */
  evaluates(as: Evaluation["as"], start: number): void {
    this.outline.evaluations.push({ start, end: this.at, as, indirect: true });
  }

  nest<T>(read: () => T): T {
    if (++this.depth > limits.nesting) throw new UnreadableScript(`it nests deeper than ${limits.nesting} levels`);
    const result = read();
    this.depth--;
    return result;
  }
}
