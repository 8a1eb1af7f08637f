import { type Node, parseTree } from "jsonc-parser";
import { blankComments } from "../../catalog/host-config/text.ts";
import type { KeyPath } from "../../engine/values.ts";

// These edits only splice text in. The parser's own `modify` would reformat the lines around a change.

/** Appends `entry` to `plugins`. Undefined if the config is not an object, or its `plugins` is not a list. */
export function appendPlugin(text: string, entry: string): string | undefined {
  const lineEnd = /\r?\n/.exec(text)?.[0] ?? "\n";
  const root = treeOf(text);
  if (!root) {
    const separator = text.trim() === "" || text.endsWith("\n") ? "" : lineEnd;
    return appendPlugin(`${text}${separator}{}${lineEnd}`, entry);
  }
  if (root.type !== "object") return undefined;
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const plugins = childOf(root, "plugins");
  if (!plugins) return append(text, root, ['"plugins": [', step + entry, "]"], { lineEnd, step });
  return plugins.type === "array" ? append(text, plugins, [entry], { lineEnd, step }) : undefined;
}

/** Replaces the value at `path`. Undefined if the file does not spell it out there. */
export function replaceValue(text: string, path: KeyPath, value: string): string | undefined {
  const node = path.reduce(childOf, treeOf(text));
  return node && text.slice(0, node.offset) + value + text.slice(node.offset + node.length);
}

function append(
  text: string,
  container: Node,
  lines: readonly string[],
  { lineEnd, step }: { readonly lineEnd: string; readonly step: string },
): string {
  const close = container.offset + container.length - 1;
  const last = container.children?.at(-1);
  const contentEnd = blankComments(text).slice(0, close).trimEnd().length;
  const hasTrailingComma = text[contentEnd - 1] === ",";
  const head = text.slice(0, contentEnd) + (last && !hasTrailingComma ? "," : "");
  const closeLine = lineStart(text, close);
  const closesOnOwnLine = text.slice(closeLine, close).trim() === "";

  if (last && !closesOnOwnLine) return `${head} ${lines.map((line) => line.trim()).join("")}${text.slice(contentEnd)}`;

  const outer = indentAt(text, container.offset);
  const indent = last && lineStart(text, last.offset) > container.offset ? indentAt(text, last.offset) : outer + step;
  const block = lines.map((line) => indent + line).join(lineEnd) + (hasTrailingComma ? "," : "") + lineEnd;
  return closesOnOwnLine
    ? head + text.slice(contentEnd, closeLine) + block + text.slice(closeLine)
    : head + text.slice(contentEnd, close) + lineEnd + block + outer + text.slice(close);
}

/** A placeholder is valid in or out of quotes, and so are digits of the same length. */
function treeOf(text: string): Node | undefined {
  const masked = blankComments(text)
    .replace(/^\uFEFF/, " ")
    .replace(/\{(?:env|file):[^{}]+\}/g, (placeholder) => "1".repeat(placeholder.length));
  return parseTree(masked, [], { allowTrailingComma: true });
}

/** Of a key that is written twice, the last counts. */
function childOf(node: Node | undefined, key: string | number): Node | undefined {
  if (typeof key === "number") return node?.children?.[key];
  return node?.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
}

function lineStart(text: string, offset: number): number {
  return text.lastIndexOf("\n", offset) + 1;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? "";
}
