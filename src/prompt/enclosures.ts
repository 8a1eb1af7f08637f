import type { Span } from "./slot.ts";

/** A stretch of text between two marks. The span includes the marks. */
export interface Enclosure extends Span {
  readonly inner: Span;
}

/** Finds !`text` and fenced blocks that open with an exclamation mark. */
export function* inBackticks(text: string): Generator<Enclosure> {
  const opening = /(?<!\S)(?:```!|!`)/g;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const closer = match[0] === "!`" ? "`" : "```";
    const inner = { start: opening.lastIndex, end: text.indexOf(closer, opening.lastIndex) };
    if (!holdsText(text, inner)) continue;
    opening.lastIndex = inner.end + closer.length;
    yield { start: match.index, end: opening.lastIndex, inner };
  }
}

/** Finds `{text}` behind a sigil. Braces within it must pair up. */
export function* inBraces(text: string, sigil: string): Generator<Enclosure> {
  const opener = `${sigil}{`;
  let closers: ReadonlyMap<number, number> | undefined;
  for (let start = text.indexOf(opener); start >= 0; start = text.indexOf(opener, start + 1)) {
    closers ??= pairBraces(text);
    const inner = { start: start + opener.length, end: closers.get(start + sigil.length) ?? -1 };
    if (!holdsText(text, inner)) continue;
    yield { start, end: inner.end + 1, inner };
    start = inner.end;
  }
}

/** One pass for all braces, so that many unclosed ones cost no more than one. */
function pairBraces(text: string): Map<number, number> {
  const closers = new Map<number, number>();
  const open: number[] = [];
  for (const { 0: brace, index } of text.matchAll(/[{}]/g)) {
    if (brace === "{") open.push(index);
    else closers.set(open.pop() ?? -1, index);
  }
  return closers;
}

function holdsText(text: string, { start, end }: Span): boolean {
  return end > start && text.slice(start, end).trim() !== "";
}
