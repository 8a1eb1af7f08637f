import type { Section } from "./sections.ts";
import { isValue, type Span } from "./slot.ts";

export interface Attachment {
  readonly path: string;
  /** `typed` only when the user typed the whole path. */
  readonly origin: "typed" | "plugin";
}

const closingPunctuation = ".,;:!?)]}>'\"`*…";

/** Finds `@path` in prose that has its arguments but not yet its variables, whose values may hold spaces. */
export function findAttachments({ text, slots }: Section): Attachment[] {
  const typed = slots.filter(isValue).filter((slot) => slot.text !== "");
  const oneWord = new Map(typed.filter((slot) => slot.words[0] === slot.text).map((slot) => [slot.start, slot.end]));
  const attachments: Attachment[] = [];
  const mention = /(?<!\S)@(?:"([^"\n]+)")?/g;
  let next = 0;

  for (let match = mention.exec(text); match; match = mention.exec(text)) {
    const { start, end } = match[1]
      ? { start: match.index + 2, end: mention.lastIndex - 1 }
      : barePath(text, mention.lastIndex, oneWord);
    if (start === end) continue;
    mention.lastIndex = end;

    while ((typed[next]?.end ?? end) < end) next++;
    const isTyped = (typed[next]?.start ?? end) <= start;
    attachments.push({ path: text.slice(start, end), origin: isTyped ? "typed" : "plugin" });
  }
  return attachments;
}

/** A path runs to the next space, unless that space is inside one typed word, and leaves out the sentence's marks. */
function barePath(text: string, start: number, oneWord: ReadonlyMap<number, number>): Span {
  let end = start;
  while (/[^\s，。、；：！？]/.test(text.charAt(end))) end = oneWord.get(end) ?? end + 1;

  // The brace that closes a variable belongs to the path.
  const lastVariable = text.slice(start, end).lastIndexOf("${");
  const floor = lastVariable < 0 ? start : start + text.slice(start, end).indexOf("}", lastVariable) + 1;
  while (end > floor && closingPunctuation.includes(text.charAt(end - 1))) end--;
  return { start, end };
}
