import type { Entry } from "./entry.ts";
import type { Sheet } from "./mapping.ts";
import { isPath, isWithin, keysOf } from "./select.ts";
import { isRecord, type KeyPath } from "./values.ts";

interface KeyIndex {
  /** Every path that a row reads. */
  readonly paths: readonly (readonly string[])[];
  /** The top-level keys, by their folded spelling. */
  readonly spellings: ReadonlyMap<string, string>;
}

const indexes = new WeakMap<Sheet, KeyIndex>();

export function knownKeys(sheet: Sheet): string[] {
  return [...indexOf(sheet).spellings.values()];
}

/** Gives top-level keys the spelling that the rows use, so that `Disallowed_Tools` cannot slip past as unknown. */
export function respell(entry: Entry, sheet: Sheet): Entry {
  const { value, unreadable = [] } = entry;
  if (!isRecord(value)) return entry;

  const { paths, spellings } = indexOf(sheet);
  const written = new Map<string | number, string>();
  const spell = (key: string): string => {
    const spelling = spellings.get(fold(key)) ?? key;
    if (spelling === key || Object.hasOwn(value, spelling) || paths.some(([first]) => first === key)) return key;
    written.set(spelling, key);
    return spelling;
  };
  return {
    ...entry,
    value: Object.fromEntries(Object.entries(value).map(([key, item]) => [spell(key), item])),
    unreadable: unreadable.map(spell),
    line: (path) => entry.line(path.map((key, depth) => (depth === 0 && written.get(key)) || key)),
  };
}

/** The keys that no row reads. A row takes all that is beneath its field, unless other rows reach inside it. */
export function unknownKeys(value: unknown, sheet: Sheet, parent: KeyPath = []): KeyPath[] {
  if (!isRecord(value)) return [];
  return Object.entries(value).flatMap(([key, item]) => {
    const path = [...parent, key];
    const readers = indexOf(sheet).paths.filter((keys) => isWithin(path, keys.slice(0, path.length)));
    if (readers.some((keys) => keys.length > path.length)) return unknownKeys(item, sheet, path);
    return readers.some((keys) => keys.length === path.length) ? [] : [path];
  });
}

function indexOf(sheet: Sheet): KeyIndex {
  let index = indexes.get(sheet);
  if (!index) {
    const paths = sheet.fields.flatMap((row) => row.from.filter(isPath).map(keysOf));
    index = { paths, spellings: new Map(paths.map(([key = ""]) => [fold(key), key])) };
    indexes.set(sheet, index);
  }
  return index;
}

function fold(key: string): string {
  return key.toLowerCase().replace(/[-_]/g, "");
}
