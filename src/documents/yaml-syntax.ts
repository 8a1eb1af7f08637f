import { Composer, type CST, type ErrorCode, Lexer, LineCounter, type ParsedNode, Parser } from "yaml";
import { limits } from "../engine/limits.ts";
import type { SyntaxProblem } from "./document.ts";
import { nestedTooDeep, tooMany } from "./limit-error.ts";

export interface YamlSyntax {
  readonly text: string;
  readonly root: ParsedNode | null;
  readonly problem?: SyntaxProblem;
  lineAt(offset: number): number;
}

// The core schema without its optional tags yields only JSON values. The library's check of keys is quadratic.
const options = { schema: "core", resolveKnownTags: false, merge: false, uniqueKeys: false } as const;

/** Beside the open collections, the parser's stack holds the document and the current scalar. */
const maxStack = limits.nesting + 2;

type Cause = Omit<SyntaxProblem, "line">;

const colonInValue: Cause = {
  message: 'A value holds ": " without quotes, or a key is indented wrongly.',
  remedy: "Put the value in quotes, or line the key up with its neighbours.",
};
const looseText: Cause = {
  message: 'A line is not of the form "key: value".',
  remedy: "Put a colon and a space after the key, or indent text that continues a value.",
};

// The library's own messages can quote the file, which may hold secrets.
const causes: Partial<Record<ErrorCode, Cause>> = {
  BLOCK_AS_IMPLICIT_KEY: colonInValue,
  MULTILINE_IMPLICIT_KEY: looseText,
  TAB_AS_INDENT: { message: "YAML does not allow tabs as indentation.", remedy: "Indent with spaces." },
  BAD_INDENT: { message: "A line is indented wrongly.", remedy: "Line up the entries of each level." },
  MISSING_CHAR: {
    message: "A closing quote, a comma, a colon or a space is missing.",
    remedy: 'Close every quote and bracket, and write each field as "key: value".',
  },
  BAD_SCALAR_START: {
    message: "A value starts with a character that YAML reserves.",
    remedy: "Put the whole value in quotes.",
  },
  BAD_DQ_ESCAPE: {
    message: "A backslash in double quotes starts no valid escape.",
    remedy: "Use single quotes, or write each backslash as \\\\.",
  },
};
const openBracket: Cause = {
  message: "A bracket is not closed.",
  remedy: "Close it and indent the lines inside it, or put the whole value in quotes.",
};
const secondDocument: Cause = {
  message: "There is more than one YAML document.",
  remedy: "Remove the --- or ... separator.",
};
const otherCause: Cause = {
  message: "Text here is not valid YAML.",
  remedy: "Check the indentation, and put quotes around a value that holds brackets, quotes or other punctuation.",
};

/** Runs the library's stages one by one, to stop at the nesting limit before any of them recurses. */
export function parseYamlSyntax(text: string, firstLine: number): YamlSyntax {
  const lines = new LineCounter();
  lines.addNewLine(0);
  const lineAt = (offset: number): number => firstLine - 1 + lines.linePos(offset).line;
  const parser = new Parser(lines.addNewLine);
  const tokens: CST.Token[] = [];
  let lexemes = 0;
  for (const lexeme of new Lexer().lex(text)) {
    if (++lexemes > limits.values) throw tooMany("tokens", lineAt(parser.offset));
    for (const token of parser.next(lexeme)) tokens.push(token);
    if (parser.stack.length > maxStack || tokens.at(-1)?.type === "error") break;
  }
  const tooDeep = parser.stack.length > maxStack;
  tokens.push(...parser.end());

  const [document, another] = withoutStackTraces(() => {
    const [first, second] = new Composer(options).compose(tokens, true, text.length);
    return [first, second];
  });
  const errors = document?.errors ?? [];
  // To the parser, each ": " in a line of prose opens a level.
  const isProse = errors.some(({ code }) => code === "BLOCK_AS_IMPLICIT_KEY");
  if (tooDeep && !isProse) throw nestedTooDeep(lineAt(parser.offset - 1));

  const syntax = { text, root: document?.contents ?? null, lineAt };
  const at = (offset: number, cause: Cause): YamlSyntax => ({ ...syntax, problem: { line: lineAt(offset), ...cause } });
  const [error] = errors;
  if (!error) return another ? at(another.range[0], secondDocument) : syntax;
  // The library notices an open bracket only on the line after it, and an open quote past the end of the text.
  if (/^Flow .* end with a/.test(error.message)) return at(text.slice(0, error.pos[0]).trimEnd().length, openBracket);
  return at(Math.min(error.pos[0], text.trimEnd().length), causes[error.code] ?? otherCause);
}

/** The library makes an Error for every flaw, and in badly broken text their stack traces take most of the time. */
function withoutStackTraces<Result>(work: () => Result): Result {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return work();
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}
