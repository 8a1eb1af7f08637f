import { dirname } from "node:path";
import { isCache } from "../../catalog/files/caches.ts";
import type { Folder } from "../../catalog/files/folder.ts";
import { walk } from "../../catalog/files/walk.ts";
import { parseJson } from "../../documents/json.ts";
import { splitLines } from "../../documents/location.ts";
import { isRecord, type KeyPath } from "../../engine/values.ts";
import type { Diagnostic } from "../../generated/catalog.ts";

/** The shapes that issuers give their tokens so that they can be recognised. */
const issued = new RegExp(
  `\\b(?:${[
    "gh[pousr]_[A-Za-z0-9]{30,}",
    "github_pat_\\w{30,}",
    "glpat-[\\w-]{20,}",
    "npm_[A-Za-z0-9]{36}",
    "hf_[A-Za-z0-9]{30,}",
    "sk-[\\w-]{32,}",
    "[sr]k_live_[A-Za-z0-9]{20,}",
    "xox[abprs]-[A-Za-z0-9-]{20,}",
    "(?:AKIA|ASIA)[A-Z0-9]{16}(?![A-Za-z0-9])",
    "AIza[\\w-]{35}",
    "PRIVATE KEY-----(?:\\r?\\n|\\\\n)[A-Za-z0-9+/]{60,}",
  ].join("|")})`,
  "g",
);

const secretName =
  /(?:token|secret|passw(?:or)?d|(?:api|access|private|secret)[-_]?key|authorization|credentials?|cookie|(?:^|_)pat)$/i;
/** A variable or its name, a path, an address, or words that ask for a value. */
const notLiteral = /\$[{(A-Z_]|[\s<{]|^[A-Z]+(?:_[A-Z0-9]+)+$|^(?:[.~]*\/|\w+:\/\/)|^%\w+%$/;
const standIn = /your|xxx|\*\*\*|\.\.\.|placeholder|change.?me|replace|redacted/i;
const shortestSecret = 8;

/** Where a plugin's files hold a credential. `configs` are its JSON files that hosts read. No value is ever quoted. */
export function credentialsIn(
  folder: Folder,
  configs: ReadonlySet<string | undefined>,
  skipped: ReadonlySet<string>,
): Diagnostic[] {
  const isSkipped = (path: string): boolean =>
    path.length > folder.path.length && (skipped.has(path) || isSkipped(dirname(path)));
  return [...walk(folder, { suffixes: [""], exclude: "^\\.?venv$" }, folder.root)].flatMap(({ item }) => {
    const text = item.type === "file" && !isCache(item.name) && !isSkipped(item.path) ? folder.glance(item) : undefined;
    if (typeof text !== "string") return [];
    const document = configs.has(item.path) ? parseJson(text).document : undefined;
    const lines = [
      ...issuedLines(text, document !== undefined),
      ...(document ? secretPaths(document.value, []).map((path) => document.line(path)) : []),
    ];
    return [...new Set(lines)].map((line) => ({
      rule: "check/credential",
      severity: "error",
      file: item.path,
      line,
      message: "This looks like a credential, which everyone who gets the plugin could read.",
      remedy: "Remove it and revoke it. Let each user sign in, or supply a value of their own.",
    }));
  });
}

function issuedLines(text: string, isConfig: boolean): number[] {
  let [line, offset] = [1, 0];
  return [...text.matchAll(issued)]
    .filter(([token]) => !standIn.test(token) && (isConfig || looksRandom(token)))
    .map(({ index }) => {
      line += splitLines(text.slice(offset, index)).length - 1;
      offset = index;
      return line;
    });
}

/** Documents and tests are full of tokens that someone made up. */
function looksRandom(token: string): boolean {
  const isMadeUp = /example|fake|dummy|test|12345|abcde/i.test(token) || new Set(token).size < 12;
  return !isMadeUp && /[A-Z\d]/.test(token);
}

function secretPaths(value: unknown, path: KeyPath, name = ""): KeyPath[] {
  if (typeof value === "string") return holdsSecret(value, name) ? [path] : [];
  if (Array.isArray(value)) {
    const flagBefore = (index: number): string => /^--?[\w-]+$/.exec(String(value[index - 1]))?.[0] ?? "";
    return value.flatMap((item, index) => secretPaths(item, [...path, index], flagBefore(index)));
  }
  // An option's default goes by the option's name.
  return Object.entries(isRecord(value) ? value : {}).flatMap(([key, item]) =>
    secretPaths(item, [...path, key], key === "default" ? name : key),
  );
}

/** Whether a text is a secret by its name, or holds one as `name=value`, as a header or in a URL. */
function holdsSecret(text: string, name: string): boolean {
  const pairs = [
    ...text.matchAll(/(?<![\w-])([\w-]+)(?:=|: ?(?=Bearer |Basic ))["']?((?:Bearer |Basic )?[^\s&"'=]+)/g),
  ];
  const passwords = [...text.matchAll(/:\/\/[^\s:/@]*:([^\s/@]+)@/g)].map(([, value = ""]) => value);
  const named = [[name, text], ...pairs.map((pair) => pair.slice(1))].filter(([key = ""]) => secretName.test(key));
  return [...named.map(([, value = ""]) => value.replace(/^(?:Bearer|Basic|Token) +/i, "")), ...passwords].some(
    (value) =>
      value.length >= shortestSecret && !notLiteral.test(value) && !standIn.test(value) && !/^password$/i.test(value),
  );
}
