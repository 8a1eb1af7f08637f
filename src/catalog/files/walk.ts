import type { Entry } from "../../engine/entry.ts";
import { limits } from "../../engine/limits.ts";
import type { FileSelection } from "../../generated/mapping.ts";
import { faults, wrongCase } from "./faults.ts";
import { type Folder, type Item, type UsableItem, unlistable } from "./folder.ts";

/** A file that a table selects. One with a fault would have been selected, and is there to be reported. */
export interface Match {
  readonly item: Item;
  /** The directory that holds it. */
  readonly parent: UsableItem;
  readonly facts: NonNullable<Entry["facts"]>;
}

/** `._name` is where macOS keeps a file's attributes in an archive or on a foreign disk. */
const neverSearched = /^(?:\.git$|node_modules$|\._)/;

/** The files that `selection` picks beneath a directory. */
export function* walk(folder: Folder, selection: FileSelection, start: UsableItem): Generator<Match> {
  const { marker, depth = Number.POSITIVE_INFINITY, self = true, nested = false } = selection;
  const excluded = selection.exclude === undefined ? undefined : new RegExp(selection.exclude, "u");

  function* visit(directory: UsableItem, ancestors: readonly UsableItem[]): Generator<Match> {
    const level = ancestors.length;
    const subfolders = [...ancestors, directory].slice(1).map(({ name }) => name);

    const marked = marker && (self || level > 0) ? markerIn(folder, directory, marker) : undefined;
    if (marked) {
      const stem = directory.name;
      yield {
        item: marked,
        parent: directory,
        facts: { stem, child: level > 0 ? stem : undefined, subfolders: subfolders.slice(0, -1) },
      };
      if (!nested && marked.type === "file") return;
    }

    for (const item of visibleFirst(folder.children(directory))) {
      if (item.path === marked?.path || neverSearched.test(item.name) || excluded?.test(item.name)) continue;
      if (item.type !== "directory") {
        const stem = stemOf(item.name, selection);
        if (stem !== undefined) yield { item, parent: directory, facts: { stem, child: stem, subfolders } };
        else if (item.type === "fault" && level < depth && mayBeFolder(item))
          yield { item, parent: directory, facts: {} };
      } else if (level >= depth || [...ancestors, directory].some(({ realPath }) => realPath === item.realPath)) {
        // Too far down to count, or a link back to a folder that is being searched.
      } else if (level < limits.nesting) yield* visit(item, [...ancestors, directory]);
      else yield { item: { ...item, type: "fault", fault: faults.tooDeep }, parent: directory, facts: {} };
    }
  }

  yield* visit(start, []);
}

/** A file's name less its suffix, or undefined when `selection` does not pick it by suffix. */
export function stemOf(name: string, { suffixes = [] }: FileSelection): string | undefined {
  const suffix = suffixes.find((candidate) => name.toLowerCase().endsWith(candidate));
  if (suffix === undefined) return undefined;
  return name.endsWith(suffix) ? name.slice(0, name.length - suffix.length) : name;
}

function markerIn(folder: Folder, directory: UsableItem, marker: string): Item | undefined {
  const item = folder.find(marker, directory);
  if (item?.type === "directory") return undefined;
  // A marker is exact even where the file system ignores case.
  return item?.type === "file" && item.name !== marker ? { ...item, type: "fault", fault: wrongCase(marker) } : item;
}

/** A broken link named like a file, such as an alias of a README, hides no component. */
function mayBeFolder({ name }: Item): boolean {
  return name === unlistable || !name.includes(".");
}

/** Hidden folders tend to hold copies for other tools, so the visible original takes the name. */
function visibleFirst(items: Iterable<Item>): Item[] {
  return [...items].sort((a, b) => Number(a.name.startsWith(".")) - Number(b.name.startsWith(".")));
}
