import { existsSync, lstatSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Scope } from "../../catalog/packages/scope.ts";
import { command } from "../advice.ts";
import type { Caller } from "../caller.ts";
import { readJournal, recover, workFolders } from "./journal.ts";
import { Abandoned, abandonedClaims, lockOwner, seizeLock, takeLock } from "./lock.ts";
import { lockedPins } from "./lockfile.ts";
import { namesIn, removeIfEmpty } from "./write.ts";

export type Repair = "finished" | "undone" | "cleaned";

/** Runs `work` as the only writer of a scope that is in good order. */
export async function changeScope<Result>(scope: Scope, caller: Caller, work: () => Result): Promise<Result> {
  refuseLinks(scope);
  const unlock = await takeLock(scope.manager, caller).catch((error) => {
    throw error instanceof Abandoned ? interrupted(scope) : error;
  });
  return holding(scope, unlock, () => {
    if (existsSync(workFolders(scope).journal)) throw interrupted(scope);
    // A damaged lockfile must stop the change before it starts.
    lockedPins(scope);
    sweep(scope);
    return work();
  });
}

/** Refuses early, before a fetch, what `changeScope` would refuse. */
export function checkScope(scope: Scope): void {
  if (isInterrupted(scope)) throw interrupted(scope);
  lockedPins(scope);
}

export function isInterrupted(scope: Scope): boolean {
  const owner = lockOwner(scope.manager);
  const isStuck = (): boolean => (owner ? !owner.isAlive : existsSync(workFolders(scope).journal));
  // Asked twice, since another process may have let go or begun in between.
  return isStuck() && lockOwner(scope.manager)?.id === owner?.id && isStuck();
}

export function repairScope(scope: Scope): Repair | undefined {
  if (!existsSync(scope.manager)) return undefined;
  refuseLinks(scope);
  const wasInterrupted = isInterrupted(scope);
  return holding(scope, seizeLock(scope.manager), () => {
    const journal = readJournal(scope);
    if (journal) return recover(journal, scope);
    return wasInterrupted ? "cleaned" : undefined;
  });
}

function holding<Result>(scope: Scope, unlock: () => void, work: () => Result): Result {
  const { journal, backups } = workFolders(scope);
  const ignore = join(scope.manager, ".gitignore");
  try {
    if (!lstatSync(ignore, { throwIfNoEntry: false })?.size) writeFileSync(ignore, "*\n");
    return work();
  } finally {
    try {
      if (!existsSync(journal)) sweep(scope);
      if (!existsSync(journal) && !existsSync(backups)) rmSync(ignore, { force: true });
    } finally {
      unlock();
    }
  }
}

function sweep(scope: Scope): void {
  const { staging, trash, backups } = workFolders(scope);
  const drafts = namesIn(scope.manager).filter((name) => name.startsWith("draft-"));
  for (const path of [
    staging,
    trash,
    ...drafts.map((name) => join(scope.manager, name)),
    ...abandonedClaims(scope.manager),
  ]) {
    rmSync(path, { recursive: true, force: true });
  }
  removeIfEmpty(backups);
}

/** A cloned project could hold a link that aims the manager's writes at the user's other files. */
function refuseLinks(scope: Scope): void {
  const { manager, enabled, disabled } = scope;
  const { backups } = workFolders(scope);
  const own = [manager, join(manager, "lock"), ...Object.values(workFolders(scope)), disabled];
  const inner = [
    join(enabled, ".gitignore"),
    join(disabled, ".gitignore"),
    ...namesIn(backups).map((name) => join(backups, name)),
  ];
  const link = [...own, ...inner].find((path) => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink());
  if (link) throw new Error(`${link} is a link, and the manager does not write through one. Remove it.`);
}

function interrupted(scope: Scope): Error {
  return new Error(
    `An earlier change was interrupted, and left its state in ${scope.manager}. Run ${command("doctor --repair", undefined, scope)}.`,
  );
}
