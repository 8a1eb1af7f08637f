import type { Prompt } from "../generated/catalog.ts";
import { inBackticks, inBraces } from "./enclosures.ts";
import { applyEdits, isValue, type Slot } from "./slot.ts";

/** A stretch of a body: prose, or the script of an injection. */
export interface Section {
  readonly text: string;
  /** Its placeholders, at offsets into `text`. */
  readonly slots: readonly Slot[];
  /** For a script, the whole injection as written. */
  readonly source?: string;
}

const injectionsIn = { backtick: inBackticks, braces: (body: string) => inBraces(body, "!") };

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
  let at = 0;
  for (const { start, end, inner } of injection ? injectionsIn[injection](body) : []) {
    sections.push(cut(at, start), { ...cut(inner.start, inner.end), source: body.slice(start, end) });
    at = end;
  }
  return [...sections, cut(at, body.length)];
}

/** The section that carries typed text which no placeholder took. */
export function appendix(label: string, typed: string): Section {
  const text = `\n\n${label}`;
  return { text, slots: [{ start: text.length, end: text.length, origin: "typed", text: typed, words: [] }] };
}

/** Fills a section's slots, and says where each has come to lie. */
export function withArguments({ text, slots }: Section, inProse: (typed: string) => string): Section {
  const filled = slots.map((slot) => (isValue(slot) ? { ...slot, text: inProse(slot.text) } : slot));
  let shift = 0;
  const moved = filled.map((slot): Slot => {
    const start = slot.start + shift;
    shift += slot.text.length - (slot.end - slot.start);
    return { ...slot, start, end: start + slot.text.length };
  });
  return { text: applyEdits(text, filled), slots: moved };
}
