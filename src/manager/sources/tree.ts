import type { Reach } from "../../catalog/files/folder.ts";
import type { Origin } from "../../generated/packages.ts";

/** The files of a source on this disk: a local folder, or one commit of a repository. */
export interface Tree {
  /** A real path. */
  readonly root: string;
  readonly commit?: string;
  /** Puts at least that part of the tree on the disk. */
  provide(subdirectory?: string): Promise<void>;
  /** What a link in the tree may lead to. */
  readonly reach: Reach;
  /** The folders that stand for other repositories. */
  submodules(): string[];
}

/** A folder in a tree, with the stored form of the way to it. */
export interface Site {
  readonly tree: Tree;
  readonly directory: string;
  readonly origin: Origin;
}
