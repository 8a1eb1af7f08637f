import { limits } from "../engine/limits.ts";
import { isDialogue, type KnownKeys, type Line, readLines } from "./frontmatter-lines.ts";
import { lineOfOffset } from "./location.ts";

export interface Block {
  readonly openingLine: number;
  /** Whether blank space comes before the opening fence. */
  readonly late: boolean;
  /** The text between the fences. Absent when the block is never closed. */
  readonly source?: string;
  readonly bodyStart: number;
}

const fence = String.raw`---[ \t]*(?:\r\n?|\n|$)`;
const openingFence = new RegExp(String.raw`^(\s*)${fence}`);

export function findBlock(text: string): Block | undefined {
  const [opening, margin = ""] = openingFence.exec(text) ?? [];
  if (!opening) return undefined;
  const start = { openingLine: lineOfOffset(text, margin.length), late: margin !== "" };
  // A fence that is indented further than the opening one is part of a value.
  const indent = margin.length - lastLineStart(margin);
  const closingFence = new RegExp(String.raw`(?<=[\r\n])[ \t]{0,${indent}}${fence}`, "g");
  closingFence.lastIndex = opening.length;
  const closing = closingFence.exec(text);
  if (!closing) return { ...start, bodyStart: 0 };

  const end = closingFence.lastIndex;
  const blank = text.slice(end, text.length - text.slice(end).trimStart().length);
  return { ...start, source: text.slice(opening.length, closing.index), bodyStart: end + lastLineStart(blank) };
}

function lastLineStart(text: string): number {
  return Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1;
}

/** The known keys at the top of a body, when a missing or misplaced fence has left them there. */
export function strandedKeys(body: string, bodyLine: number, knownKeys: KnownKeys): [key: string, line: number][] {
  const run = leadingRun(readLines(body.slice(0, limits.frontmatterBytes), bodyLine, knownKeys));
  const opens = run.find(({ text }) => text !== "");
  const fenced = run.some(
    (line, index) => line.text.startsWith("---") && (line === opens || run[index - 1]?.text || run[index + 1]?.label),
  );
  if (!fenced) return [];
  return run.flatMap(({ label, number }) => (label?.known && !isDialogue(label) ? [[label.key, number]] : []));
}

/** The first paragraph, and those after it until one opens as ordinary text. */
function leadingRun(lines: Iterable<Line>): Line[] {
  const run: Line[] = [];
  for (const line of lines) {
    if (run.at(-1)?.text === "" && line.indent === 0 && !line.label && /^[^<-]/.test(line.text)) break;
    run.push(line);
  }
  return run;
}
