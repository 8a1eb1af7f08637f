import { isSearchable } from "../catalog/discovery/bare.ts";
import { type Candidate, soleCandidate } from "../catalog/discovery/candidate.ts";
import { filesAtManifestPaths } from "../catalog/discovery/manifests.ts";
import type { UsableItem } from "../catalog/files/folder.ts";
import { formats } from "../generated/formats.ts";

/** Enough for `plugins/<group>/<name>`. */
const deepest = 3;

/** The plugins in such folders are not the ones that a repository publishes. */
const unpublished = /^(?:tests?|__tests__|fixtures|testdata|examples?|templates?|docs|dist|build|vendor)$/i;

/** The folders of a repository that have a manifest, itself included. */
export function pluginsIn(root: Candidate): Candidate[] {
  const { folder } = root;
  const isPlugin = root.manifests.length > 0;
  const componentFolders = isPlugin
    ? formats.flatMap(({ tables }) => Object.values(tables).flatMap(({ locate }) => locate.default ?? []))
    : [];

  const beneath = (directory: UsableItem, depth: number): Candidate[] =>
    [...folder.children(directory)].flatMap((item) => {
      // What a link leads to inside the repository is reached anyway.
      if (item.type !== "directory" || item.path !== item.realPath || !isSearchable(item.name)) return [];
      if (depth === 1 && componentFolders.includes(item.name)) return [];
      const candidate = filesAtManifestPaths(folder, item).length > 0 && soleCandidate(item.path, folder.path);
      if (candidate && candidate.manifests.length > 0) return [candidate];
      return depth < deepest && !unpublished.test(item.name) ? beneath(item, depth + 1) : [];
    });
  return [...(isPlugin ? [root] : []), ...beneath(folder.root, 1)];
}
