import { type Field, isDialogue, readsAsProse, splitFields } from "./frontmatter-fields.ts";
import { hasContent, isComment, type KnownKeys, type Line } from "./frontmatter-lines.ts";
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
  readonly tree?: Tree;
}

/** Reads each field on its own. A known key may restrict something, so any doubt about one makes it unreadable. */
export function recoverFields(lines: readonly Line[], knownKeys: KnownKeys): Recovered {
  const { fields, stray } = splitFields(lines);
  const yaml = new YamlReader();
  const readings = new Map<string, Reading>();
  const takenAsText: Field[] = [];
  let lastProseLine = 0;
  for (const field of fields) {
    const { head, label, continuation } = field;
    const structured = structuredValue(field, yaml);
    if (!structured) takenAsText.push(field);
    const tree = structured ?? textValue(field);
    const earlier = readings.get(label.identity);
    // With prose between two repeats, either may be the example.
    const doubtful = earlier && (!earlier.tree || earlier.line <= lastProseLine || head.indent > indentOf(fields));
    const agreed = !doubtful || !label.known || JSON.stringify(earlier.tree?.value) === JSON.stringify(tree.value);
    readings.set(label.identity, { key: label.key, line: head.number, tree: agreed ? tree : undefined });
    if (readsAsProse(label) || (field.prose && (continuation.some(hasContent) || label.rest.endsWith(":")))) {
      lastProseLine = head.number;
    }
  }

  const buried = [...mentionedKeys(stray), ...labelledKeys(takenAsText.flatMap(({ continuation }) => continuation))];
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

function indentOf(fields: readonly Field[]): number {
  return fields[0]?.head.indent ?? 0;
}

/** Keys anywhere in lines that belong to no field, such as those of a broken JSON object. */
function mentionedKeys(lines: readonly Line[]): Reading[] {
  return lines
    .filter((line) => !isComment(line))
    .flatMap(({ text, number }) =>
      Array.from(text.matchAll(/(?<![\w-])[\w-]+(?=["'*`]*\s*:)/g), ([key]) => ({ key, line: number })),
    );
}

function labelledKeys(lines: readonly Line[]): Reading[] {
  return lines.flatMap(({ label, number }) => (label && !isDialogue(label) ? [{ key: label.key, line: number }] : []));
}
