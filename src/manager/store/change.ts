import { existsSync, lstatSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Scope } from "../../catalog/packages/scope.ts";
import { command } from "../advice.ts";
import type { Caller } from "../caller.ts";
import { isUnsettled, readJournal, recordWaiting, recover, workFolders } from "./journal.ts";
import { Abandoned, abandonedClaims, lockOwner, seizeLock, takeLock } from "./lock.ts";
import { Stock } from "./stock.ts";
import { namesIn, removeIfEmpty } from "./write.ts";

export type Repair = "finished" | "undone" | "cleaned";

/** Runs `work` as the only writer of a scope that is in good order. */
export async function changeScope<Result>(
  scope: Scope,
  caller: Caller,
  work: (stock: Stock) => Result | Promise<Result>,
): Promise<Result> {
  refuseLinks(scope);
  const unlock = await takeLock(scope.manager, caller).catch((error) => {
    throw error instanceof Abandoned ? interrupted(scope) : error;
  });
  return holding(scope, unlock, async () => {
    if (isUnsettled(scope)) throw interrupted(scope);
    const stock = new Stock(scope);
    sweep(scope);
    try {
      return await work(stock);
    } finally {
      recordWaiting(scope);
    }
  });
}

/** Between the changes of one writer: clears away what the last left, unless it could not be taken back. */
export function prepareNextChange(scope: Scope): void {
  if (existsSync(workFolders(scope).journal)) throw interrupted(scope);
  sweep(scope);
}

/** Refuses early, before a fetch, what `changeScope` would refuse. */
export function checkScope(scope: Scope): Stock {
  if (isInterrupted(scope)) throw interrupted(scope);
  return new Stock(scope);
}

export function isInterrupted(scope: Scope): boolean {
  const owner = lockOwner(scope.manager);
  const isStuck = (): boolean => (owner ? !owner.isAlive : isUnsettled(scope));
  // Asked twice, since another process may have let go or begun in between.
  return isStuck() && lockOwner(scope.manager)?.id === owner?.id && isStuck();
}

export async function repairScope(scope: Scope): Promise<Repair | undefined> {
  if (!existsSync(scope.manager)) return undefined;
  refuseLinks(scope);
  const wasInterrupted = isInterrupted(scope);
  return holding(scope, seizeLock(scope.manager), () => {
    const wasUnsettled = isUnsettled(scope);
    const journal = readJournal(scope);
    const repair = journal ? recover(journal, scope) : "finished";
    recordWaiting(scope);
    if (wasUnsettled) return repair;
    return wasInterrupted ? "cleaned" : undefined;
  });
}

async function holding<Result>(
  scope: Scope,
  unlock: () => void,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  const { journal, backups } = workFolders(scope);
  const ignore = join(scope.manager, ".gitignore");
  try {
    if (!lstatSync(ignore, { throwIfNoEntry: false })?.size) writeFileSync(ignore, "*\n");
    return await work();
  } finally {
    try {
      if (!existsSync(journal)) sweep(scope);
      if (!isUnsettled(scope) && !existsSync(backups)) rmSync(ignore, { force: true });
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
