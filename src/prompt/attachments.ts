import type { Prompt } from "../generated/catalog.ts";
import { inBraces } from "./enclosures.ts";
import type { Section } from "./sections.ts";
import { isValue, type Span, type Value } from "./slot.ts";

export interface Attachment {
  readonly path: string;
  /** `typed` only when the user typed the whole path. */
  readonly origin: "typed" | "plugin";
}

const closingPunctuation = ".,;:!?)]}>'\"`*…";

/** Finds the files that prose names, once it has its arguments but not yet its variables, whose values may hold spaces. */
export function findAttachments({ text, slots }: Section, syntax: Prompt["attachments"]): Attachment[] {
  if (!syntax) return [];
  const typed = slots.filter(isValue).filter((slot) => slot.text !== "");
  const paths = syntax === "mention" ? mentioned(text, typed) : Array.from(inBraces(text, "@"), ({ inner }) => inner);
  let next = 0;
  return Array.from(paths, ({ start, end }) => {
    while ((typed[next]?.end ?? end) < end) next++;
    const isTyped = (typed[next]?.start ?? end) <= start;
    const path = text.slice(start, end);
    return { path: syntax === "braces" ? path.trim() : path, origin: isTyped ? "typed" : "plugin" };
  });
}

function* mentioned(text: string, typed: readonly (Span & Value)[]): Generator<Span> {
  const oneWord = new Map(typed.filter((slot) => slot.words[0] === slot.text).map((slot) => [slot.start, slot.end]));
  const mention = /(?<!\S)@(?:"([^"\n]+)")?/g;
  for (let match = mention.exec(text); match; match = mention.exec(text)) {
    const path = match[1]
      ? { start: match.index + 2, end: mention.lastIndex - 1 }
      : barePath(text, mention.lastIndex, oneWord);
    if (path.start === path.end) continue;
    mention.lastIndex = path.end;
    yield path;
  }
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
