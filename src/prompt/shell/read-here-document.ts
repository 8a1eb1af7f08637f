import { readCharacter, readExpansion } from "./read-word.ts";
import type { HereDocument, Scanner } from "./scanner.ts";
import { hole, UnreadableScript } from "./syntax.ts";

/** Reads a body, from the start of its first line, and the line that ends it. */
export function readHereDocument(scanner: Scanner, document: HereDocument): void {
  const { code, at: start } = scanner;
  const literal = /["']|\\(?!\n)/.test(code.slice(document.delimiterStart, document.delimiterEnd));
  const { end, after } = findEnd(scanner, document, literal);
  const body = code.slice(start, end);

  if (!literal) {
    while (scanner.at < end) readExpansion(scanner, true) ?? readCharacter(scanner, "double");
    if (scanner.at > end) throw new UnreadableScript("a here-document ends inside an expansion");
  } else if (body.includes(hole)) {
    // References expand only under an unquoted delimiter, so the rest of the body is escaped instead.
    const delimiter = delimiterFor(body);
    scanner.outline.edits.push({ start: document.delimiterStart, end: document.delimiterEnd, text: delimiter });
    if (after > end) scanner.outline.edits.push({ start: end, end: after, text: `${delimiter}\n` });
    while (scanner.at < end) {
      if (scanner.peek(/[$`\\]/y)) scanner.replace(`\\${scanner.char}`);
      else scanner.advance("double");
    }
  }
  scanner.at = after;
}

function findEnd({ code, at }: Scanner, document: HereDocument, literal: boolean): { end: number; after: number } {
  const line = literal ? /([^\n]*)\n?/y : /((?:[^\n\\]|\\[\s\S]?)*)\n?/y;
  for (let end = at; end < code.length; end = line.lastIndex) {
    line.lastIndex = end;
    const text = (line.exec(code)?.[1] ?? "").replaceAll("\\\n", "");
    if ((document.stripsTabs ? text.replace(/^\t+/, "") : text) === document.delimiter) {
      return { end, after: line.lastIndex };
    }
  }
  return { end: code.length, after: code.length };
}

function delimiterFor(body: string): string {
  const lines = new Set(body.split("\n").map((line) => line.trim()));
  let number = 0;
  while (lines.has(`END_${number}`)) number++;
  return `END_${number}`;
}
