import { evaluatedVariable } from "./programs.ts";
import { readHereDocument } from "./read-here-document.ts";
import { assignment, readArithmetic, readWord } from "./read-word.ts";
import { Scanner } from "./scanner.ts";
import { type Command, type Outline, type Template, UnreadableScript } from "./syntax.ts";
import { isDynamic } from "./word.ts";

const blanks = /(?:[ \t]|\\\n)*/y;
const wordStart = /[^\n;&|()<>#]|[<>]\(/y;
const redirection = /(?:\d*|\{\w+\})(?:<<<|<<-?|<[&>]|>[>&|]|[<>](?!\())|&>>?/y;
const reservedWord =
  /(?:if|then|elif|else|fi|while|until|do|done|for|select|case|function|coproc|time(?: +-p)?|[{}!]|\[\[)(?![^\s;&|()<>])/y;
const caseEnd = /esac(?![^\s;&|()<>])/y;

/** Finds a script's commands and how each hole is quoted. Checking its grammar is left to the shell. */
export function readScript(template: Template): Outline {
  const scanner = new Scanner(template);
  readList(scanner);
  if (scanner.char) throw new UnreadableScript(`\`${scanner.char}\` is out of place`);
  if (scanner.outline.sites.length < template.values.length)
    throw new UnreadableScript("a placeholder is out of place");
  return scanner.outline;
}

/** Reads the commands after an opening `$(`, whose here-documents are apart from those of the line around it. */
export function readSubstitution(scanner: Scanner): void {
  const outer = scanner.pending;
  scanner.pending = [];
  readGroup(scanner);
  if (scanner.pending.length > 0) throw new UnreadableScript("a here-document has no body");
  scanner.pending = outer;
}

function readGroup(scanner: Scanner): void {
  readList(scanner);
  if (!scanner.take(/\)/y)) throw new UnreadableScript("`(` is not closed");
}

/** Reads commands up to the end of the script, of a group or of a branch of `case`. */
function readList(scanner: Scanner): void {
  for (skipLines(scanner); scanner.char && !scanner.peek(/\)|;[;&]/y) && !scanner.peek(caseEnd); skipLines(scanner)) {
    if (scanner.take(/[;|]|&(?!>)/y)) continue;
    if (scanner.take(/\(\(/y)) {
      scanner.outline.needsBash = true;
      readArithmetic(scanner, "))");
    } else if (scanner.take(/\(/y)) {
      scanner.nest(() => readGroup(scanner));
    } else {
      const reserved = scanner.take(reservedWord);
      if (reserved) readCompound(scanner, reserved);
      else readSimpleCommand(scanner);
    }
  }
}

/** Skips spaces, comments, line ends and the here-documents that follow them. */
function skipLines(scanner: Scanner): void {
  for (scanner.take(blanks); scanner.peek(/[#\n]/y); scanner.take(blanks)) {
    while (scanner.peek(/[^\n]/y)) scanner.advance("comment");
    scanner.take(/\n/y);
    for (const document of scanner.pending.splice(0)) readHereDocument(scanner, document);
  }
}

function atWord(scanner: Scanner): boolean {
  scanner.take(blanks);
  return scanner.peek(wordStart) !== undefined;
}

/** Reads the words after a reserved word that are not a command. */
function readCompound(scanner: Scanner, reserved: string): void {
  if (["do", "function", "coproc", "for", "select"].includes(reserved)) scanner.outline.forwardOnly = false;
  if (reserved === "case") scanner.nest(() => readCase(scanner));
  else if (reserved === "[[") readCondition(scanner);
  else if (reserved === "function" && atWord(scanner)) readWord(scanner, "word");
  else if ((reserved === "for" || reserved === "select") && atWord(scanner)) {
    readLoopHead(scanner);
  }
}

function readLoopHead(scanner: Scanner): void {
  const variable = readWord(scanner, "word");
  skipLines(scanner);
  if (scanner.take(/in(?![^\s;])/y)) while (atWord(scanner)) readWord(scanner, "words");
  if (evaluatedVariable.test(variable.text)) scanner.evaluates("expression", variable.start);
}

function readCase(scanner: Scanner): void {
  scanner.take(blanks);
  readWord(scanner, "word");
  skipLines(scanner);
  if (!scanner.take(/in\s/y)) throw new UnreadableScript("`case` has no `in`");
  scanner.at--;
  for (skipLines(scanner); !scanner.take(caseEnd); skipLines(scanner)) {
    while (!scanner.take(/\)/y)) {
      if (!scanner.take(/[(| \t]|\\\n/y)) readWord(scanner, "word");
    }
    readList(scanner);
    scanner.take(/;;&?|;&/y);
  }
}

function readCondition(scanner: Scanner): void {
  const start = scanner.at;
  let evaluates = false;
  while (!scanner.take(/\]\](?![^\s;&|()<>])/y)) {
    if (scanner.take(/[ \t\n&|()]|[<>](?!\()|\\\n/y)) continue;
    evaluates = /^-(?:eq|ne|[lg][te]|v|R)$/.test(readWord(scanner, "word").text) || evaluates;
  }
  if (evaluates) scanner.evaluates("expression", start);
  scanner.outline.needsBash = true;
}

function readSimpleCommand(scanner: Scanner): void {
  const command: Command = { assignments: [], words: [], outputs: [] };
  for (;;) {
    scanner.take(blanks);
    const operator = scanner.take(redirection);
    if (operator) readRedirection(scanner, operator, command);
    else if (atWord(scanner)) readCommandWord(scanner, command);
    else break;
  }
  if (scanner.take(/\([ \t]*\)/y)) scanner.outline.forwardOnly = false;
  else if (scanner.char === "(") throw new UnreadableScript("`(` is out of place");
  else scanner.outline.commands.push(command);
}

function readCommandWord(scanner: Scanner, command: Command): void {
  const word = readWord(scanner, "words");
  const written = scanner.code.slice(word.start, word.end);
  const assigns = assignment.test(written);
  (assigns && command.words.length === 0 ? command.assignments : command.words).push(word);
  scanner.outline.needsBash ||= assigns && !/^\w+=/.test(written);
  if (!written.endsWith("=") || !scanner.take(/\(/y)) return;

  for (skipLines(scanner); !scanner.take(/\)/y); skipLines(scanner)) {
    const subscripted = scanner.char === "[";
    const { start } = readWord(scanner, "words");
    if (subscripted) scanner.evaluates("expression", start);
  }
}

function readRedirection(scanner: Scanner, operator: string, command: Command): void {
  scanner.take(blanks);
  const target = readWord(scanner, "word");
  const { start, end, text } = target;
  if (operator.includes("<")) scanner.outline.forwardOnly = false;
  if (operator.startsWith("&")) scanner.outline.needsBash = true;

  if (/(?<!<)<<-?$/.test(operator)) {
    if (isDynamic(target)) throw new UnreadableScript("a here-document's delimiter is not plain text");
    scanner.pending.push({
      delimiter: text,
      delimiterStart: start,
      delimiterEnd: end,
      stripsTabs: operator.endsWith("-"),
    });
  } else if (operator.includes(">") && !(operator.endsWith("&") ? /^(?:\d+|-)$/ : /^\/dev\/null$/).test(text)) {
    command.outputs.push(target);
    // After `>&`, bash expands a file's name twice.
    if (operator.endsWith("&")) scanner.evaluates("expression", start);
  }
}
