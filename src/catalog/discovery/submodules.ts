import type { Findings } from "../../engine/entry.ts";
import { submodulesOf } from "../files/submodules.ts";
import { projectRoot } from "../places.ts";
import type { Candidate } from "./candidate.ts";

/** Git leaves a submodule empty in a new clone or worktree. Reports such a folder, and returns whether this is one. */
export function reportUnfetched({ folder, manifests }: Candidate, { diagnostics }: Findings): boolean {
  if (manifests.length > 0 || [...folder.children()].length > 0) return false;
  const repository = projectRoot(folder.path);
  if (!submodulesOf(repository).includes(folder.path)) return false;
  diagnostics.push({
    rule: "discovery/submodule",
    severity: "warning",
    file: folder.path,
    message: "This Git submodule is not checked out, so no plugin loads from it.",
    remedy: 'Run "git submodule update --init --recursive" in its repository.',
    cost: "held",
  });
  return true;
}
