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

/** The keys that a format gives a meaning, whatever their letter case, hyphens and underscores. */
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

export function* readLines(text: string, firstLine: number, knownKeys: KnownKeys): Generator<Line> {
  for (const [index, raw] of splitLines(text).entries()) {
    const content = raw.trim();
    const margin = raw.slice(0, raw.length - raw.trimStart().length);
    const indent = margin.replaceAll("\t", "  ").length;
    yield { number: firstLine + index, indent, text: content, label: readLabel(content, knownKeys) };
  }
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

/** The turns of a sample conversation, which descriptions often hold. */
export function isDialogue({ key }: Label): boolean {
  return /^(?:Context|[Uu]ser|[Aa]ssistant)$/.test(key);
}

export function readsAsProse(label: Label): boolean {
  return isDialogue(label) || (!label.known && /^\p{Lu}| /u.test(label.key));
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
    for (const [mark, slash, tag] of text.matchAll(/^```|<(\/?)([\w-]+)>/g)) {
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
