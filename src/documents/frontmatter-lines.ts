import { splitLines } from "./location.ts";

export interface Line {
  readonly number: number;
  readonly indent: number;
  /** The line without white space around it. */
  readonly text: string;
  /** Set when the line has the look of `key: value`, be it a field or prose. */
  readonly label?: Label;
}

export interface Label {
  readonly key: string;
  /** The same for every spelling of a known key. */
  readonly identity: string;
  readonly known: boolean;
  /** Written as `key:value`. */
  readonly tight: boolean;
  readonly rest: string;
}

export class KnownKeys {
  private readonly identities: ReadonlySet<string>;

  constructor(keys: readonly string[]) {
    this.identities = new Set(keys.map(fold));
  }

  identify(key: string): string | undefined {
    const identity = fold(key);
    return this.identities.has(identity) ? identity : undefined;
  }
}

function fold(key: string): string {
  return key.toLowerCase().replace(/[-_]/g, "");
}

const labelPattern = /^(["']?)([\p{L}_$][\p{L}\p{N}_.-]*(?: [\p{L}\p{N}_.-]+){0,3})\1\s*([:：=])/u;

export function readLines(text: string, firstLine: number, knownKeys: KnownKeys): Line[] {
  return splitLines(text).map((raw, index) => {
    const text = raw.trim();
    const margin = raw.slice(0, raw.length - raw.trimStart().length);
    const indent = margin.replaceAll("\t", "  ").length;
    return { number: firstLine + index, indent, text, label: readLabel(text, knownKeys) };
  });
}

export function readLabel(text: string, knownKeys: KnownKeys): Label | undefined {
  const [head, , key, separator] = labelPattern.exec(text) ?? [];
  if (!head || !key) return undefined;
  const rest = text.slice(head.length);
  const identity = knownKeys.identify(key);
  const tight = /^\S/.test(rest);
  // Only a known key is told from a URL, a path or a formula when it is written this loosely.
  if (!identity && (separator !== ":" || (tight && /^[/\\:]/.test(rest)))) return undefined;
  return { key, identity: identity ?? key, known: identity !== undefined, tight, rest: rest.trimStart() };
}

export function isComment({ text }: Line): boolean {
  return text.startsWith("#");
}

export function isListItem({ text }: Line): boolean {
  return /^-(?:\s|$)/.test(text);
}

export function hasContent(line: Line): boolean {
  return line.text !== "" && !isComment(line);
}

/** The lines inside a closed pair of tags, such as `<example>`, or of code fences. */
export function enclosedLines(lines: readonly Line[]): ReadonlySet<Line> {
  const opened = new Map<string, number>();
  const closedAt = new Map<number, number>();
  lines.forEach(({ text }, index) => {
    // A mark counts at either end of its line; elsewhere the prose only mentions it.
    for (const [mark, slash, tag] of text.matchAll(/^```|(?:^|(?=<[^<>]*>$))<(\/?)([\w-]+)>/g)) {
      const name = tag ?? mark;
      const start = opened.get(name);
      if (tag ? !slash : start === undefined) opened.set(name, index);
      else if (start !== undefined) {
        closedAt.set(start, Math.max(index, closedAt.get(start) ?? 0));
        opened.delete(name);
      }
    }
  });
  const enclosed = new Set<Line>();
  let end = -1;
  lines.forEach((line, index) => {
    if (index <= end) enclosed.add(line);
    end = Math.max(end, closedAt.get(index) ?? -1);
  });
  return enclosed;
}
