import { type Field, isLoose, isPlain } from "./frontmatter-fields.ts";
import { hasContent, isComment, isListItem, type Line } from "./frontmatter-lines.ts";
import { listTree, type Tree, type YamlReader } from "./yaml-reader.ts";

const blockHeader = /^[|>][+-]?$/;

/** A field's value as YAML or as a list reads it. Undefined when it can only be taken as text. */
export function structuredValue(field: Field, yaml: YamlReader): Tree | undefined {
  const { head, label, continuation } = field;
  const loose = continuation.some((line) => isLoose(field, line));
  // Indenting loose lines mends a quotation or a bracket, but would fold prose and cut it at a "#".
  if (loose && !/^["'[{]/.test(label.rest || (continuation.find(hasContent)?.text ?? ""))) return undefined;
  const shift = loose ? 1 : -head.indent;
  const below = continuation.map(({ indent, text }) => " ".repeat(Math.max(0, indent + shift)) + text);
  return readValue([label.rest, ...below].join("\n"), head.number, yaml) ?? looseList(field, yaml);
}

function readValue(source: string, line: number, yaml: YamlReader): Tree | undefined {
  const entries = yaml.read(`key: ${source}\n`, line).tree?.children;
  return entries?.size === 1 ? entries.get("key") : undefined;
}

/** A list of one-line items, of which some are not YAML, such as a glob that starts with `*`. */
function looseList({ head, label, continuation }: Field, yaml: YamlReader): Tree | undefined {
  const lines = continuation.filter(hasContent);
  if (!/^(?:#|$)/.test(label.rest) || !lines.every(isListItem)) return undefined;
  const items = lines.map(({ number, text }) => {
    const source = text.slice(1).trimStart();
    return readValue(source, number, yaml) ?? { line: number, value: source };
  });
  return listTree(head.number, items);
}

/** All of a field's text. Indented lines fold into one as in YAML, and loose prose keeps its line breaks. */
export function textValue(field: Field): Tree {
  const { head, label, continuation } = field;
  const lines = continuation.slice(0, continuation.findLastIndex(hasContent) + 1);
  const folds = isPlain(label.rest) && !lines.some((line) => isLoose(field, line));
  const first = blockHeader.test(label.rest) ? "" : label.rest;
  const value = folds ? fold(first, lines) : [first, ...lines.map(({ text }) => text)].join("\n").trim();
  return { line: head.number, value };
}

function fold(first: string, lines: readonly Line[]): string {
  const kept = lines.filter((line) => !isComment(line)).map(({ text }) => text);
  return [first, ...kept].join("\n").replace(/\n(\n*)/g, (_breaks, blank: string) => blank || " ");
}
