import { limits } from "../engine/limits.ts";
import type { MarkdownDocument, Parsed, SyntaxProblem } from "./document.ts";
import { KnownKeys, type Line, readLabel, readLines } from "./frontmatter-lines.ts";
import { type Recovered, recoverFields } from "./frontmatter-recovery.ts";
import { frontmatterTooLarge, withinLimits } from "./limit-error.ts";
import { type Location, lineOfOffset, lineOfPath } from "./location.ts";
import { isMapping, mappingTree, type Tree, YamlReader } from "./yaml-reader.ts";

interface Frontmatter extends Recovered {
  readonly irregularity?: SyntaxProblem;
}

/**
 * Splits a Markdown file into frontmatter and body. Only a limit makes it fail.
 * Where the frontmatter is not valid YAML, `knownKeys` tells its fields from prose.
 */
export function parseMarkdown(text: string, knownKeys: readonly string[]): Parsed<MarkdownDocument> {
  return withinLimits(() => ({ document: readMarkdown(text, new KnownKeys(knownKeys)) }));
}

function readMarkdown(text: string, knownKeys: KnownKeys): MarkdownDocument {
  const opening = /^(\s*)---[ \t]*(?:\r\n?|\n|$)/.exec(text);
  const [openingText = "", margin = ""] = opening ?? [];
  const openingLine = lineOfOffset(text, margin.length);
  const indent = margin.length - Math.max(margin.lastIndexOf("\n"), margin.lastIndexOf("\r")) - 1;
  const closingFence = new RegExp(`(?<=[\\r\\n])[ \\t]{0,${indent}}---[ \\t]*(?:\\r\\n?|\\n|$)`, "g");
  closingFence.lastIndex = openingText.length;
  const closing = opening && closingFence.exec(text);
  if (!closing) return assemble(unfenced(text, opening ? openingLine : undefined, knownKeys), text, 0);

  const source = text.slice(openingText.length, closing.index);
  if (Buffer.byteLength(source) > limits.frontmatterBytes) throw frontmatterTooLarge(openingLine);
  const frontmatter = readFrontmatter(source, openingLine + 1, knownKeys);
  const irregularity = margin === "" ? frontmatter.irregularity : lateOpening;
  return assemble({ ...frontmatter, irregularity }, text, skipBlankLines(text, closingFence.lastIndex));
}

const lateOpening: SyntaxProblem = {
  line: 1,
  message: "Blank space comes before the frontmatter.",
  remedy: "Make --- the very start of the file.",
};

function readFrontmatter(source: string, firstLine: number, knownKeys: KnownKeys): Frontmatter {
  const { tree, problem } = new YamlReader().read(source, firstLine);
  const irregularity = problem ?? shapeProblem(tree, knownKeys);
  if (!irregularity && tree?.children) return { fields: tree.children, unreadable: new Map() };
  return { ...recoverFields(readLines(source, firstLine, knownKeys), knownKeys), irregularity };
}

function shapeProblem(tree: Tree, knownKeys: KnownKeys): SyntaxProblem | undefined {
  // To YAML, `tools:Run(a: b)` is a field named `tools:Run(a`.
  const misread = isMapping(tree)
    ? [...(tree.children ?? [])].find(([key]) => readLabel(key, knownKeys)?.known)?.[1]
    : tree;
  return (
    misread && {
      line: misread.line,
      message: 'The frontmatter is not a set of "key: value" fields.',
      remedy: "Write each field on its own line, with a colon and a space after the key.",
    }
  );
}

/** Without both fences all is body, but a field that the author meant to set must not pass unnoticed. */
function unfenced(text: string, openingLine: number | undefined, knownKeys: KnownKeys): Frontmatter {
  const irregularity: SyntaxProblem = openingLine
    ? {
        line: openingLine,
        message: "The frontmatter is never closed.",
        remedy: "Add a line that holds only --- after the last field.",
      }
    : { line: 1, message: "The file has no frontmatter.", remedy: "Start it with its fields between two --- lines." };
  const run = leadingRun(readLines(text.slice(0, limits.frontmatterBytes), 1, knownKeys));
  const meantAsFrontmatter = run.some(({ text }) => text.startsWith("---"));
  const keys = run.flatMap(({ label, number }) => (label?.known ? [[label.key, number] as const] : []));
  return { fields: new Map(), unreadable: new Map(meantAsFrontmatter ? keys : []), irregularity };
}

/** The lines up to the first paragraph that opens as ordinary text. */
function leadingRun(lines: readonly Line[]): readonly Line[] {
  const end = lines.findIndex(
    ({ text, label, indent }, index) => !lines[index - 1]?.text && !label && indent === 0 && /^[^<-]/.test(text),
  );
  return end < 0 ? lines : lines.slice(0, end);
}

function skipBlankLines(text: string, offset: number): number {
  const rest = text.slice(offset);
  const blank = rest.slice(0, rest.length - rest.trimStart().length);
  return offset + Math.max(blank.lastIndexOf("\n"), blank.lastIndexOf("\r")) + 1;
}

function assemble(
  { fields, unreadable, irregularity }: Frontmatter,
  text: string,
  bodyStart: number,
): MarkdownDocument {
  const children = new Map<string, Location>(fields);
  for (const [key, line] of unreadable) children.set(key, { line });
  return {
    value: mappingTree(1, fields).value,
    line: (path) => lineOfPath({ line: 1, children }, path),
    body: text.slice(bodyStart),
    bodyLine: lineOfOffset(text, bodyStart),
    irregularity,
    unreadable: [...unreadable.keys()],
  };
}
