import { limits } from "../engine/limits.ts";
import type { MarkdownDocument, Parsed, SyntaxProblem } from "./document.ts";
import { type Block, findBlock, strandedKeys } from "./frontmatter-fences.ts";
import { KnownKeys, readLabel, readLines } from "./frontmatter-lines.ts";
import { type Recovered, recoverFields } from "./frontmatter-recovery.ts";
import { frontmatterTooLarge, withinLimits } from "./limit-error.ts";
import { type Location, lineOfOffset, lineOfPath, withLineFeeds } from "./location.ts";
import { isMapping, mappingTree, type Tree, YamlReader, type YamlResult } from "./yaml-reader.ts";

interface Frontmatter extends Recovered {
  readonly irregularity?: SyntaxProblem;
}

const irregularities = {
  absent: { message: "The file has no frontmatter.", remedy: "Start it with its fields between two --- lines." },
  late: { message: "Blank space comes before the frontmatter.", remedy: "Make --- the very start of the file." },
  unclosed: {
    message: "The frontmatter is never closed.",
    remedy: "Add a line that holds only --- after the last field.",
  },
  oddSpace: {
    message: "A no-break or other unusual space follows a colon.",
    remedy: "Retype the line with ordinary spaces.",
  },
  misshapen: {
    message: 'The frontmatter is not a set of "key: value" fields.',
    remedy: "Write each field on its own line, with a colon and a space after the key.",
  },
} as const;

/**
 * Splits a Markdown file into frontmatter and body. Only a limit makes it fail.
 * Where the frontmatter is not valid YAML, `knownKeys` tells its fields from prose.
 */
export function parseMarkdown(text: string, knownKeys: readonly string[]): Parsed<MarkdownDocument> {
  return withinLimits(() => ({ document: readMarkdown(withLineFeeds(text), new KnownKeys(knownKeys)) }));
}

let shared: Map<string, YamlResult> | undefined;

/** For synchronous `work` that reads the same files several times: each frontmatter's YAML is parsed once. */
export function sharingFrontmatter<Result>(work: () => Result): Result {
  shared = new Map();
  try {
    return work();
  } finally {
    shared = undefined;
  }
}

function readYaml(source: string, firstLine: number): YamlResult {
  const key = `${firstLine} ${source}`;
  const result = shared?.get(key) ?? new YamlReader().read(source, firstLine);
  shared?.set(key, result);
  return result;
}

function readMarkdown(text: string, knownKeys: KnownKeys): MarkdownDocument {
  const block = findBlock(text);
  const { fields, unreadable, irregularity } = readBlock(block, knownKeys);
  const bodyStart = block?.bodyStart ?? 0;
  const body = text.slice(bodyStart);
  const bodyLine = lineOfOffset(text, bodyStart);

  const stranded = irregularity ? strandedKeys(body, bodyLine, knownKeys) : [];
  const present = new Set([...fields.keys()].map((key) => knownKeys.identify(key)));
  const lost = new Map([...stranded.filter(([key]) => !present.has(knownKeys.identify(key))), ...unreadable]);
  const children = new Map<string, Location>(fields);
  for (const [key, line] of lost) children.set(key, { line });
  return {
    value: mappingTree(1, fields).value,
    line: (path) => lineOfPath({ line: 1, children }, path),
    written: (key) => fields.get(key)?.written,
    body,
    bodyLine,
    irregularity,
    unreadable: [...lost.keys()],
  };
}

function readBlock(block: Block | undefined, knownKeys: KnownKeys): Frontmatter {
  const nothing: Recovered = { fields: new Map(), unreadable: new Map() };
  if (!block) return { ...nothing, irregularity: { line: 1, ...irregularities.absent } };
  const { openingLine, late, source } = block;
  if (source === undefined) return { ...nothing, irregularity: { line: openingLine, ...irregularities.unclosed } };
  if (Buffer.byteLength(source) > limits.frontmatterBytes) throw frontmatterTooLarge(openingLine);

  const { tree, problem } = readYaml(source, openingLine + 1);
  const flaw = problem ?? shapeProblem(tree, knownKeys);
  const recovered =
    !flaw && tree?.children
      ? { ...nothing, fields: tree.children }
      : recoverFields([...readLines(source, openingLine + 1, knownKeys)], knownKeys);
  return {
    ...recovered,
    irregularity: late ? { line: 1, ...irregularities.late } : flaw && (oddSpaceIn(source, openingLine) ?? flaw),
  };
}

/** It looks like any other space, so the flaw that it causes would make no sense to its author. */
function oddSpaceIn(source: string, openingLine: number): SyntaxProblem | undefined {
  const offset = source.search(/^[\w-]+:[^\S \t\n]/m);
  return offset < 0 ? undefined : { line: openingLine + lineOfOffset(source, offset), ...irregularities.oddSpace };
}

function shapeProblem(tree: Tree, knownKeys: KnownKeys): SyntaxProblem | undefined {
  if (!isMapping(tree)) return { line: tree.line, ...irregularities.misshapen };
  for (const [key, { line }] of tree.children ?? []) {
    // To YAML, `tools:Run(a: b)` is a field named `tools:Run(a`, and a no-break space is part of a name.
    const hidesKnownKey = !knownKeys.identify(key) && readLabel(`${key.trim()}:`, knownKeys)?.known;
    if (hidesKnownKey) return { line, ...irregularities.misshapen };
  }
  return undefined;
}
