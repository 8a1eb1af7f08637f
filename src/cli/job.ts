import { globalScope, nearestProjectScope, projectScope } from "../catalog/packages/scope.ts";
import { resolveUserPath } from "../catalog/places.ts";
import type { Caller, Job } from "../manager/caller.ts";
import { isFolder } from "../manager/sources/address.ts";
import type { Input } from "./command.ts";

/** Applies `--project` and `--global`. Typed paths still start from the caller's own directory. */
export function jobFor({ flags }: Input, caller: Caller): Job {
  const [typed] = flags.get("project") ?? [];
  if (typed === undefined) {
    return { ...caller, scope: flags.has("global") ? globalScope(caller.env) : nearestProjectScope(caller.directory) };
  }
  if (flags.has("global")) throw new Error("--project and --global name different scopes. Give one of them.");
  const project = resolveUserPath(typed, caller.directory, caller.env);
  if (!isFolder(project)) throw new Error(`--project must name a folder, and there is none at ${project}.`);
  return { ...caller, project, scope: projectScope(project) };
}
