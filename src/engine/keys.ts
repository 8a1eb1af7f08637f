import type { Entry } from "./entry.ts";
import type { Sheet } from "./mapping.ts";
import { isPath, keysOf } from "./select.ts";
import { isRecord, type KeyPath } from "./values.ts";

/** The keys that rows read, each with those that rows read inside it. */
type KeyTree = Map<string, KeyTree>;

interface KeyIndex {
  readonly tree: KeyTree;
  /** The top-level keys, by their folded spelling. */
  readonly spellings: ReadonlyMap<string, string>;
}

const indexes = new WeakMap<Sheet, KeyIndex>();

export function knownKeys(sheet: Sheet): string[] {
  return [...indexOf(sheet).tree.keys()];
}

/** Gives top-level keys the spelling that the rows use, so that `Disallowed_Tools` cannot slip past as unknown. */
export function respell(entry: Entry, sheet: Sheet): Entry {
  const { value, unreadable = [] } = entry;
  const { tree, spellings } = indexOf(sheet);
  const isMisspelt = (key: string): boolean => !tree.has(key) && spellings.has(fold(key));
  if (!isRecord(value) || ![...Object.keys(value), ...unreadable].some(isMisspelt)) return entry;

  const originals = new Map<string | number, string>();
  const spell = (key: string): string => {
    const spelling = spellings.get(fold(key)) ?? key;
    if (!isMisspelt(key) || Object.hasOwn(value, spelling)) return key;
    originals.set(spelling, key);
    return spelling;
  };
  return {
    ...entry,
    value: Object.fromEntries(Object.entries(value).map(([key, item]) => [spell(key), item])),
    unreadable: unreadable.map(spell),
    written: (key) => entry.written?.(originals.get(key) ?? key),
    line: (path) => entry.line(path.map((key, depth) => (depth === 0 && originals.get(key)) || key)),
  };
}

/** The keys that no row reads. A row takes all that is beneath its field, unless other rows reach inside it. */
export function unknownKeys(value: unknown, sheet: Sheet): KeyPath[] {
  return keysOutside(indexOf(sheet).tree, value, []);
}

function keysOutside(tree: KeyTree, value: unknown, parent: KeyPath): KeyPath[] {
  return Object.entries(isRecord(value) ? value : {}).flatMap(([key, item]) => {
    const inner = tree.get(key) ?? tree.get("*");
    if (!inner) return [[...parent, key]];
    return inner.size > 0 ? keysOutside(inner, item, [...parent, key]) : [];
  });
}

function indexOf(sheet: Sheet): KeyIndex {
  let index = indexes.get(sheet);
  if (!index) {
    const tree: KeyTree = new Map();
    for (const path of sheet.fields.flatMap(({ from }) => from.filter(isPath))) insert(tree, keysOf(path));
    index = { tree, spellings: new Map([...tree.keys()].map((key) => [fold(key), key])) };
    indexes.set(sheet, index);
  }
  return index;
}

function insert(tree: KeyTree, [key, ...rest]: readonly string[]): void {
  if (key === undefined) return;
  const inner = tree.get(key) ?? new Map();
  tree.set(key, inner);
  insert(inner, rest);
}

function fold(key: string): string {
  return key.toLowerCase().replace(/[-_]/g, "");
}
