import { type Field, isLoose, splitFields } from "./frontmatter-fields.ts";
import { hasContent, isComment, isDialogue, type KnownKeys, type Line, readsAsProse } from "./frontmatter-lines.ts";
import { structuredValue, textValue } from "./frontmatter-value.ts";
import { type Tree, YamlReader } from "./yaml-reader.ts";

export interface Recovered {
  readonly fields: ReadonlyMap<string, Tree>;
  /** The line of each key that is present without a value to trust. */
  readonly unreadable: ReadonlyMap<string, number>;
}

interface Reading {
  readonly key: string;
  readonly line: number;
  /** Absent when the key is unreadable. */
  readonly tree?: Tree;
}

/** Reads each field on its own. A known key may restrict something, so any doubt about one makes it unreadable. */
export function recoverFields(lines: readonly Line[], knownKeys: KnownKeys): Recovered {
  const { fields, stray } = splitFields(lines);
  const yaml = new YamlReader();
  const margin = fields[0]?.head.indent ?? 0;
  const readings = new Map<string, Reading>();
  const buried = stray.flatMap(keysAnywhere);
  let lastProseLine = 0;
  for (const field of fields) {
    const { head, label, continuation } = field;
    const structured = structuredValue(field, yaml);
    const tree = structured ?? textValue(field);
    if (opensProse(field) || head.indent > margin) lastProseLine = head.number;

    // The last repeat wins, but with prose between the two, either may be a mere example.
    const earlier = label.known ? readings.get(label.identity) : undefined;
    const disputed = earlier && (!earlier.tree || (earlier.line <= lastProseLine && differ(earlier.tree, tree)));
    readings.set(label.identity, { key: label.key, line: head.number, tree: disputed ? undefined : tree });

    // Keys that are soundly nested belong to their parent, unless its anchor lets them be merged elsewhere.
    const nests = structured && !label.rest.startsWith("&");
    for (const line of continuation) if (!nests || isLoose(field, line)) buried.push(...keyAtStart(line));
  }
  for (const reading of buried) {
    const identity = knownKeys.identify(reading.key);
    if (identity && !readings.has(identity)) readings.set(identity, reading);
  }
  const all = [...readings.values()];
  return {
    fields: new Map(all.flatMap(({ key, tree }) => (tree ? [[key, tree]] : []))),
    unreadable: new Map(all.flatMap(({ key, line, tree }) => (tree ? [] : [[key, line]]))),
  };
}

function opensProse(field: Field): boolean {
  const { head, label, continuation } = field;
  const announces = head.text.endsWith(":") && !continuation.some(hasContent) && (field.prose || !label.known);
  return announces || readsAsProse(label) || continuation.some((line) => isLoose(field, line));
}

function differ(one: Tree, other: Tree): boolean {
  return JSON.stringify(one.value) !== JSON.stringify(other.value);
}

/** For a line that belongs to no field, such as that of a broken JSON object. */
function keysAnywhere(line: Line): Reading[] {
  const matches = isComment(line) ? [] : line.text.matchAll(/(?<![\w-])[\w-]+(?=["'*`]*\s*[:：=])/g);
  return Array.from(matches, ([key]) => ({ key, line: line.number }));
}

/** For a line that was taken as text. Behind a bullet or a bracket, a capital letter marks a word of prose. */
function keyAtStart({ label, text, number }: Line): Reading[] {
  const key = label && !isDialogue(label) ? label.key : /^[-*>{`"'\s]+([a-z][\w-]*)["'*`]*\s*:/.exec(text)?.[1];
  return key ? [{ key, line: number }] : [];
}
