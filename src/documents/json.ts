import { getNodeValue, parseTree, visit } from "jsonc-parser";
import { limits } from "../engine/limits.ts";
import type { KeyPath } from "../engine/values.ts";
import type { Parsed } from "./document.ts";
import { describeJsonError, type JsonError } from "./json-problem.ts";
import { nestedTooDeep, tooMany, withinLimits } from "./limit-error.ts";
import { type Location, lineOfOffset, lineOfPath } from "./location.ts";

/** How much of a broken file is read for `partial`, as the tolerant tree is costly. */
const partialLength = 256 * 1024;

/** Parses strict JSON. The slower parser that knows positions runs only for an error or the first `line`. */
export function parseJson(text: string): Parsed {
  return withinLimits(() => {
    checkShape(text);
    let value: unknown;
    try {
      value = JSON.parse(text);
    } catch {
      return refuse(text);
    }
    let root: Location | undefined;
    const line = (path: KeyPath): number => {
      root ??= locate(text);
      return lineOfPath(root, path);
    };
    return { document: { value, line } };
  });
}

function checkShape(text: string): void {
  let values = 1;
  let depth = 0;
  let inString = false;
  for (let offset = 0; offset < text.length; offset++) {
    const character = text[offset];
    if (character === '"') inString = !inString;
    else if (inString) offset += character === "\\" ? 1 : 0;
    else if (character === "]" || character === "}") depth--;
    else if (character === "," || character === "[" || character === "{") {
      if (character !== "," && ++depth > limits.nesting) throw nestedTooDeep(lineOfOffset(text, offset));
      if (++values > limits.values) throw tooMany("values", lineOfOffset(text, offset));
    }
  }
}

function refuse(text: string): Parsed {
  const problem = describeJsonError(text, firstError(text));
  const tree = parseTree(text.slice(0, partialLength));
  // The clone gives ordinary objects in place of ones with no prototype.
  return { problem, partial: tree && structuredClone(getNodeValue(tree)) };
}

/** Also bounds the tolerant parser's recursion, which stray brackets and quotes can hide from `checkShape`. */
function firstError(text: string): JsonError | undefined {
  let first: JsonError | undefined;
  let depth = 0;
  const enter = (_offset: number, _length: number, line: number): void => {
    if (++depth > limits.nesting) throw nestedTooDeep(line + 1);
  };
  const leave = (): void => void depth--;
  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onError: (code, offset) => {
        first ??= { code, offset };
      },
    },
    { disallowComments: true },
  );
  return first;
}

function locate(text: string): Location {
  let root: Location = { line: 1 };
  const open: Map<string, Location>[] = [];
  let property: { readonly key: string; readonly line: number } | undefined;
  const add = (zeroBasedLine: number, children?: Map<string, Location>): void => {
    const location = { line: property?.line ?? zeroBasedLine + 1, children };
    const siblings = open.at(-1);
    if (siblings) siblings.set(property?.key ?? String(siblings.size), location);
    else root = location;
    if (children) open.push(children);
    property = undefined;
  };
  const enter = (_offset: number, _length: number, line: number): void => add(line, new Map());
  const leave = (): void => void open.pop();
  visit(text, {
    onObjectBegin: enter,
    onArrayBegin: enter,
    onObjectEnd: leave,
    onArrayEnd: leave,
    onLiteralValue: (_value, _offset, _length, line) => add(line),
    onObjectProperty: (key, _offset, _length, line) => {
      property = { key, line: line + 1 };
    },
  });
  return root;
}
