/** A stretch of a text, from `start` up to `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A span and what takes its place. */
export interface Edit extends Span {
  readonly text: string;
}

/** What stands in for a placeholder or a variable. */
export interface Value {
  readonly origin: "typed" | "variable";
  readonly text: string;
  /** The shell words that it makes outside quotes. */
  readonly words: readonly string[];
}

/** A placeholder in a text. An escaped one is a plain edit, which drops its backslash. */
export type Slot = Edit | (Span & Value);

export function isValue(slot: Slot): slot is Span & Value {
  return "origin" in slot;
}

/** Of two edits that overlap, the one that starts first and reaches furthest wins. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = "";
  let at = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (edit.start < at) continue;
    result += text.slice(at, edit.start) + edit.text;
    at = edit.end;
  }
  return result + text.slice(at);
}
