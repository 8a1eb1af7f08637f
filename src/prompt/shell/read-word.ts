import { readSubstitution } from "./read-commands.ts";
import type { Scanner } from "./scanner.ts";
import { hole, type Quoting, UnreadableScript, type Word } from "./syntax.ts";

export const assignment = /^[A-Za-z_]\w*(?:\[[^\]]*\])?\+?=/;

/** Reads up to the next unquoted space or operator. */
export function readWord(scanner: Scanner, holes: "words" | "word"): Word {
  const start = scanner.at;
  const firstSite = scanner.outline.sites.length;
  // A second word after `name=` would be taken for the command.
  const quoting = scanner.peek(/[A-Za-z_]\w*(?:\[|\+?=)/y) ? "word" : holes;
  let expansions: Word["expansions"] = "none";
  let text = "";

  while (scanner.peek(/[^ \t\n;&|()<>]|[<>]\(/y)) {
    const expansion = readExpansion(scanner, false) ?? readProcessSubstitution(scanner);
    if (expansion !== undefined) {
      text += expansion;
      expansions = "unquoted";
    } else if (scanner.take(/\$?"/y)) {
      const quoted = readDoubleQuoted(scanner);
      text += quoted.text;
      if (quoted.expands && expansions === "none") expansions = "quoted";
    } else {
      text += readSingleQuoted(scanner) ?? readCharacter(scanner, quoting);
    }
  }
  if (scanner.at === start) throw new UnreadableScript("a word is missing");
  return { start, end: scanner.at, text, sites: scanner.outline.sites.slice(firstSite), expansions };
}

/** Reads one character and its backslash, if any. Neither `\` nor `$` may act on the reference put in a hole. */
export function readCharacter(scanner: Scanner, quoting: Quoting): string {
  const { char } = scanner;
  const next = scanner.code.charAt(scanner.at + 1);
  const quoted = quoting === "double";
  if (next === hole && (char === "$" || char === "\\")) {
    const kept = quoted || char === "$" ? char : "";
    scanner.replace(kept && `\\${kept}`);
    return kept;
  }
  if (char !== "\\" || !next) return scanner.advance(quoting);
  scanner.at += 2;
  if (next === "\n") return "";
  return quoted && !'$`"\\'.includes(next) ? char + next : next;
}

function readSingleQuoted(scanner: Scanner): string | undefined {
  const opening = scanner.take(/\$?'/y);
  if (!opening) return undefined;
  const quoting = opening === "'" ? "single" : "escapes";
  scanner.outline.needsBash ||= quoting === "escapes";

  let text = "";
  while (!scanner.take(/'/y)) {
    if (quoting === "escapes" && scanner.char === "\\") text += readEscape(scanner);
    else text += scanner.advance(quoting);
  }
  return text;
}

const controlEscapes: Record<string, string> = { a: "\x07", b: "\b", e: "\x1b", f: "\f", n: "\n", r: "\r", t: "\t" };

/** Decodes an escape of `$'...'`, so that a command's name cannot hide behind one. */
function readEscape(scanner: Scanner): string {
  if (scanner.code[scanner.at + 1] === hole) {
    scanner.replace("\\\\");
    return "\\";
  }
  scanner.at++;
  const number = scanner.take(/[0-7]{1,3}|x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|U[\da-fA-F]{1,8}/y);
  if (number) {
    const code = /^\d/.test(number) ? Number.parseInt(number, 8) : Number.parseInt(number.slice(1), 16);
    return code === 0 ? "" : String.fromCodePoint(Math.min(code, 0x10ffff));
  }
  const char = scanner.advance("escapes");
  return controlEscapes[char] ?? ("\\'\"?".includes(char) ? char : `\\${char}`);
}

function readDoubleQuoted(scanner: Scanner): { text: string; expands: boolean } {
  let text = "";
  let expands = false;
  while (!scanner.take(/"/y)) {
    const expansion = readExpansion(scanner, true);
    expands ||= expansion !== undefined;
    text += expansion ?? readCharacter(scanner, "double");
  }
  return { text, expands };
}

/** Reads the expansion that starts here, if one does, and returns it as written. */
export function readExpansion(scanner: Scanner, quoted: boolean): string | undefined {
  const start = scanner.at;
  const opening = scanner.take(/`|\$(?:\(\(?|[[{]|[A-Za-z_]\w*|[\d@*#?$!-])/y);
  if (!opening) return undefined;
  scanner.nest(() => {
    if (opening === "`") readBackticks(scanner, quoted);
    else if (opening === "$(") readSubstitution(scanner);
    else if (opening === "$((") readArithmetic(scanner, "))");
    else if (opening === "$[") readArithmetic(scanner, "]");
    else if (opening === "${") readParameter(scanner, quoted);
  });
  return scanner.code.slice(start, scanner.at);
}

function readProcessSubstitution(scanner: Scanner): string | undefined {
  const start = scanner.at;
  if (!scanner.take(/[<>]\(/y)) return undefined;
  scanner.outline.forwardOnly = false;
  scanner.nest(() => readSubstitution(scanner));
  return scanner.code.slice(start, scanner.at);
}

/** The shell strips one level of backslashes before it reads what stands between backticks. */
function readBackticks(scanner: Scanner, quoted: boolean): void {
  const start = scanner.at - 1;
  const escaped = quoted ? /\\[$`\\"]/y : /\\[$`\\]/y;
  const firstSite = scanner.outline.sites.length;
  let code = "";
  while (!scanner.take(/`/y)) code += scanner.take(escaped)?.charAt(1) ?? scanner.advance("word");
  const values = scanner.outline.sites.slice(firstSite).map((site) => site.value);
  scanner.outline.nested.push({ start, end: scanner.at, code, values, embed: (inner) => `$( ${inner}\n)` });
}

export function readArithmetic(scanner: Scanner, closer: "))" | "]"): void {
  const start = scanner.at;
  for (let depth = 0; depth > 0 || !scanner.code.startsWith(closer, scanner.at); ) {
    if (readExpansion(scanner, true) !== undefined) continue;
    const char = readCharacter(scanner, "double");
    if (char === "(" || char === "[") depth++;
    if ((char === ")" || char === "]") && --depth < 0) throw new UnreadableScript("`((` does not end with `))`");
  }
  noteExpression(scanner, start);
  scanner.at += closer.length;
}

/** Reads what follows `${`. */
function readParameter(scanner: Scanner, quoted: boolean): void {
  const start = scanner.at;
  if (scanner.peek(/[\s|]/y)) throw new UnreadableScript("`${` is not followed by a name");
  const operator = scanner.take(/#?(?:\w+|[@*#?$])(?:\[[@*\d]+\])?(?::?[-=?+]|[#%/^,]|(?=\}))/y);
  // Between double quotes, an apostrophe quotes in a pattern but not in a default value.
  const apostrophesQuote = !quoted || !/[-=?+]$/.test(operator ?? "");

  while (!scanner.take(/\}/y)) {
    if (readExpansion(scanner, quoted) !== undefined) continue;
    if (scanner.take(/"/y)) readDoubleQuoted(scanner);
    else if (!apostrophesQuote || readSingleQuoted(scanner) === undefined) {
      readCharacter(scanner, operator ? "word" : "double");
    }
  }
  if (operator) return;
  const written = scanner.code.slice(start, scanner.at);
  if (written.endsWith("@P}")) scanner.evaluates("code", start);
  else if (!/^\w+:[\d\s:-]+\}$/.test(written)) noteExpression(scanner, start);
}

/** Numbers and operators alone can bring nothing in. */
function noteExpression(scanner: Scanner, start: number): void {
  if (/^[\d\s()*/%+<>=-]*$/.test(scanner.code.slice(start, scanner.at))) return;
  scanner.evaluates("expression", start);
}
