import { readFileSync, readSync, realpathSync, statSync } from "node:fs";
import type { Parsed } from "../../documents/document.ts";
import { parseJson } from "../../documents/json.ts";
import { limits } from "../../engine/limits.ts";
import { faults } from "../files/faults.ts";
import { withFile } from "../files/open.ts";
import { type Environment, resolveUserPath } from "../places.ts";

const stringOrComment = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|\/\/[^\r\n]*|\/\*[\s\S]*?(?:\*\/|$)/g;
const stringOrTrailingComma = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|,(?=\s*[\]}])(?<![[{,]\s*,)/g;

/** Undefined unless `file` is a regular file that can be read. Of one past the limit, just enough is read to show it. */
export function readText(file: string): string | undefined {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) return undefined;
    return stats.size > limits.fileBytes ? startOf(file) : new TextDecoder().decode(readFileSync(file));
  } catch {
    return undefined;
  }
}

function startOf(file: string): string {
  const bytes = Buffer.alloc(limits.fileBytes + 1);
  withFile(realpathSync(file), (descriptor) => readSync(descriptor, bytes));
  return bytes.toString("latin1");
}

/** Turns comments into spaces, so that every offset and line stays where it was. */
export function blankComments(text: string): string {
  return text.replace(stringOrComment, (match) => {
    const isComment = match.startsWith("//") || (match.startsWith("/*") && match.endsWith("*/"));
    return isComment ? match.replace(/[^\r\n]/g, " ") : match;
  });
}

/** Parses a config file as OpenCode does. `base` is the folder that `{file:...}` starts from. */
export function parseConfig(text: string, base: string, env: Environment): Parsed {
  if (text.length > limits.fileBytes) return { problem: { line: 1, ...faults.tooLarge } };
  const parseWith = (quote: (value: string) => string): Parsed => {
    const withVariables = text.replace(/\{env:([^{}]+)\}/g, (_, name: string) => quote(env[name] ?? ""));
    return parseJsonc(insertFiles(blankComments(withVariables), base, env));
  };
  // A variable may hold a piece of JSON. It is escaped only if it breaks the file as it is.
  const verbatim = parseWith((value) => value);
  return verbatim.problem ? parseWith(escapeForString) : verbatim;
}

function insertFiles(text: string, base: string, env: Environment): string {
  return text.replace(/\{file:([^{}]+)\}/g, (_, path: string) =>
    escapeForString(readText(resolveUserPath(path, base, env))?.trim() ?? ""),
  );
}

function parseJsonc(uncommented: string): Parsed {
  const json = uncommented.replace(stringOrTrailingComma, (match) => (match === "," ? " " : match));
  return parseJson(json.trim() === "" ? "{}" : json);
}

function escapeForString(value: string): string {
  return JSON.stringify(value).slice(1, -1);
}
