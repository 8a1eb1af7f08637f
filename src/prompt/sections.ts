import type { Prompt } from "../generated/catalog.ts";
import type { Slot } from "./slot.ts";

/** A stretch of a body: prose, or the script of an injection. */
export interface Section {
  readonly text: string;
  /** Its placeholders, at offsets into `text`. */
  readonly slots: readonly Slot[];
  /** For a script, the whole injection as written. */
  readonly source?: string;
}

/** Cuts the plugin's own text, before anything is put into it, so that no value can open or close an injection. */
export function splitSections({ body, injection }: Prompt, slots: readonly Slot[]): Section[] {
  let next = 0;
  const cut = (start: number, end: number): Section => {
    const own: Slot[] = [];
    for (let slot = slots[next]; slot && slot.start < end; slot = slots[++next]) {
      own.push({ ...slot, start: slot.start - start, end: slot.end - start });
    }
    return { text: body.slice(start, end), slots: own };
  };

  const sections: Section[] = [];
  const opening = /(?<!\S)(?:```!|!`)/g;
  let at = 0;
  for (let match = injection && opening.exec(body); match; match = opening.exec(body)) {
    const closer = match[0] === "!`" ? "`" : "```";
    const close = body.indexOf(closer, opening.lastIndex);
    if (close < 0 || body.slice(opening.lastIndex, close).trim() === "") continue;

    const end = close + closer.length;
    sections.push(cut(at, match.index), { ...cut(opening.lastIndex, close), source: body.slice(match.index, end) });
    at = opening.lastIndex = end;
  }
  return [...sections, cut(at, body.length)];
}
