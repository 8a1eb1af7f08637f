import { type ParseErrorCode, printParseErrorCode } from "jsonc-parser";
import type { SyntaxProblem } from "./document.ts";
import { lineOfOffset } from "./location.ts";

export interface JsonError {
  readonly code: ParseErrorCode;
  readonly offset: number;
}

type Cause = readonly [message: string, remedy: string];

const unexpectedText: Cause = [
  "Text here is not valid JSON.",
  "Put keys and text in double quotes; only numbers, true, false and null go without.",
];
const comment: Cause = ["JSON does not allow comments.", "Remove the comment."];
const badEscape: Cause = ["A backslash in a string starts no valid escape.", "Write each backslash as \\\\."];
const badNumber: Cause = ["A number is malformed.", "Correct the number, or put it in double quotes."];

const causeByCode: Partial<Record<ReturnType<typeof printParseErrorCode>, Cause>> = {
  InvalidCommentToken: comment,
  UnexpectedEndOfComment: comment,
  CommaExpected: ["A comma is missing before this entry.", 'Add the comma, or escape a quote in a string as \\".'],
  ColonExpected: ["A colon is missing after a key.", "Add a colon between the key and its value."],
  ValueExpected: ["A value is missing.", "Add the value, or remove the extra comma or bracket."],
  PropertyNameExpected: ["A key is missing.", "Add a key in double quotes, or close the object with }."],
  CloseBraceExpected: ["An object is never closed.", "Add the missing }."],
  CloseBracketExpected: ["A list is never closed.", "Add the missing ]."],
  EndOfFileExpected: ["Text follows the end of the JSON value.", "Remove it, or check for a bracket closed too early."],
  UnexpectedEndOfString: ["A string is not closed on its line.", "Add the closing quote; write a line break as \\n."],
  InvalidCharacter: ["A string holds a raw tab or control character.", "Escape it, such as \\t for a tab."],
  InvalidEscapeCharacter: badEscape,
  InvalidUnicode: badEscape,
  InvalidNumberFormat: badNumber,
  UnexpectedEndOfNumber: badNumber,
};

const causeByText: readonly (readonly [start: RegExp, cause: Cause])[] = [
  [/^'/, ["JSON does not allow single quotes.", 'Use double quotes (").']],
  [/^[‘’“”„]/, ["JSON does not allow curly quotes.", 'Use straight double quotes (").']],
  [/^#/, comment],
  [/^```/, ["The JSON is wrapped in a Markdown code fence.", "Remove the ``` lines."]],
  [/^(?:<{7}|={7}|>{7})/, ["The file holds a merge conflict marker.", "Resolve the conflict."]],
  [/^[\p{Z}\p{C}]/u, ["An invisible character stands outside a string.", "Retype the line with ordinary spaces."]],
];

/** Names the cause in our own words: runtimes word theirs differently, and quote text that may be a secret. */
export function describeJsonError(text: string, error: JsonError | undefined): SyntaxProblem {
  const at = (offset: number, [message, remedy]: Cause): SyntaxProblem => ({
    line: lineOfOffset(text, offset),
    message,
    remedy,
  });
  if (text.trim() === "") return at(0, ["The file is empty.", "Write a JSON object in it, or delete it."]);
  if (text.includes("\0")) return at(0, ["The file holds NUL characters, as UTF-16 text does.", "Save it as UTF-8."]);
  if (!error) return at(0, unexpectedText);

  const code = printParseErrorCode(error.code);
  const before = text.slice(0, error.offset).trimEnd();
  const rest = text.slice(error.offset);
  if (rest === "" && !code.startsWith("Close")) {
    return at(before.length, ["The file ends in the middle of a value.", "Complete it and close every bracket."]);
  }
  if (/^[\]}]/.test(rest) && before.endsWith(",")) {
    return at(before.length, ["JSON does not allow a trailing comma.", "Remove the comma after the last entry."]);
  }
  if (/^[\]}]/.test(rest) && code === "CommaExpected") {
    return at(error.offset, [
      "A closing bracket does not match the open one.",
      "Close each [ with ] and each { with }.",
    ]);
  }
  if (/^0\d/.test(text.slice(error.offset - 1))) return at(error.offset, badNumber);
  const cause = code === "InvalidSymbol" ? causeByText.find(([start]) => start.test(rest))?.[1] : causeByCode[code];
  return at(rest === "" ? before.length : error.offset, cause ?? unexpectedText);
}
