import { type Dirent, existsSync, fstatSync, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, join, posix } from "node:path";
import { limits } from "../../engine/limits.ts";
import { isInside } from "./containment.ts";
import { escapes, type Fault, faults, unreadable, wrongCase } from "./faults.ts";
import { bytesOf, withFile } from "./open.ts";

export type Item = {
  readonly name: string;
  /** The way to it from the folder's root, links and all. */
  readonly path: string;
} & (
  | { readonly type: "file" | "directory"; readonly realPath: string }
  | { readonly type: "fault"; readonly fault: Fault }
);

export type UsableItem = Exclude<Item, { type: "fault" }>;

interface Listing {
  readonly exact: ReadonlyMap<string, Item>;
  /** By name in lower case. */
  readonly folded: ReadonlyMap<string, Item>;
}

/** Whether a link may lead to a real path outside the root. */
export type Reach = (path: string) => boolean;

export class PackageTooLarge extends Error {}

/** A path that needs no tidying, like those of the mappings, which are looked for in every plugin. */
const plainPath = /^\.?\w[\w.-]*(?:\/\.?\w[\w.-]*)*$/;

const utf8 = new TextDecoder("utf-8", { fatal: true });

/**
 * The only way to a plugin's files. Whatever it hands out is, by real path, inside the root and within the limits.
 * Only a package that is about to be copied has a `reach`, since its copy will hold what those links lead to.
 */
export class Folder {
  readonly root: UsableItem;
  private readonly listings = new Map<string, Listing>();
  private filesSeen = 0;
  private readonly filesRead = new Set<string>();
  private textRead = 0;

  constructor(
    readonly path: string,
    private readonly reach?: Reach,
  ) {
    this.root = { name: basename(path), path, type: "directory", realPath: path };
  }

  /** Opens a directory by its real path. */
  static open(path: string, reach?: Reach): Folder | undefined {
    try {
      return statSync(path).isDirectory() ? new Folder(realpathSync.native(path), reach) : undefined;
    } catch {
      return undefined;
    }
  }

  /** A directory's children by name, in an order that no file system or locale changes. */
  children(directory: UsableItem = this.root): Iterable<Item> {
    return this.listing(directory).exact.values();
  }

  /** Follows a path as a plugin writes it. Undefined means that nothing is there. */
  find(written: string, start: UsableItem = this.root): Item | undefined {
    const names = plainPath.test(written) ? written.split("/") : namesAlong(written);
    if (!names) return faulty(written, start.path, escapes(`The path ${written}`));

    let item: Item | undefined = start;
    for (const name of names) {
      if (item?.type !== "directory") return item?.type === "fault" ? item : undefined;
      item = this.child(item, name);
    }
    return item;
  }

  /** Text that stays in memory, and so counts towards the package's limit. */
  read(file: UsableItem): string | Fault {
    const text = this.glance(file);
    if (typeof text !== "string" || this.filesRead.has(file.path)) return text;
    this.filesRead.add(file.path);
    this.textRead += text.length;
    if (this.textRead > limits.packageText)
      throw new PackageTooLarge("96 MiB of text to load (1 GiB with all its files)");
    return text;
  }

  glance(file: UsableItem): string | Fault {
    try {
      return withFile(file.realPath, (descriptor) => {
        const { size } = fstatSync(descriptor);
        if (size > limits.fileBytes) return faults.tooLarge;
        const bytes = bytesOf(descriptor, size);
        // UTF-16 without a BOM can be valid UTF-8, in which no field would be seen.
        return bytes[0] === 0 || bytes[1] === 0 ? faults.notText : utf8.decode(bytes);
      });
    } catch (error) {
      return error instanceof TypeError ? faults.notText : unreadable(error);
    }
  }

  private child(directory: UsableItem, name: string): Item | undefined {
    const { exact, folded } = this.listing(directory);
    const item = exact.get(name) ?? exact.get(unlistable);
    const near = item ? undefined : folded.get(name.toLowerCase());
    if (!near) return item;
    // Where the file system ignores case, the vendor finds it too.
    return existsSync(join(directory.realPath, name)) ? near : faulty(near.name, near.path, wrongCase(name));
  }

  private listing(directory: UsableItem): Listing {
    let listing = this.listings.get(directory.path);
    if (!listing) {
      const items = this.list(directory);
      listing = {
        exact: new Map(items.map((item) => [item.name, item])),
        folded: new Map(items.map((item) => [item.name.toLowerCase(), item])),
      };
      this.listings.set(directory.path, listing);
    }
    return listing;
  }

  private list(directory: UsableItem): Item[] {
    let entries: Dirent[];
    try {
      entries = readdirSync(directory.realPath, { withFileTypes: true });
    } catch (error) {
      return [faulty(unlistable, directory.path, unreadable(error))];
    }
    this.filesSeen += entries.length;
    if (this.filesSeen > limits.packageFiles) throw new PackageTooLarge("100,000 files");
    return entries.map((entry) => this.toItem(directory, entry)).sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  private toItem(directory: UsableItem, entry: Dirent): Item {
    // Some file systems store accents decomposed, and an id must not depend on that.
    const name = entry.name.normalize();
    const path = join(directory.path, entry.name);
    if (!entry.isSymbolicLink()) {
      return typed(
        name,
        path,
        directory.path === directory.realPath ? path : join(directory.realPath, entry.name),
        entry,
      );
    }
    try {
      const realPath = realpathSync.native(path);
      return isInside(this.path, realPath) || this.reach?.(realPath)
        ? typed(name, path, realPath, statSync(realPath))
        : faulty(name, path, escapes("This link"));
    } catch {
      return faulty(name, path, faults.dangling);
    }
  }
}

/** The name of the one item that stands for the contents of a directory that cannot be listed. */
export const unlistable = "";

/** Undefined for a path that leaves the folder that it starts in. */
function namesAlong(written: string): string[] | undefined {
  const path = posix.normalize(written.replaceAll("\\", "/")).normalize();
  if (/^(?:\/|[A-Za-z]:|\.\.(?:\/|$))/.test(path)) return undefined;
  return path.split("/").filter((part) => part !== "" && part !== ".");
}

function typed(name: string, path: string, realPath: string, kind: Dirent | Stats): Item {
  if (!kind.isFile() && !kind.isDirectory()) return faulty(name, path, faults.special);
  return { name, path, realPath, type: kind.isFile() ? "file" : "directory" };
}

function faulty(name: string, path: string, fault: Fault): Item {
  return { name, path, type: "fault", fault };
}
