import { randomBytes } from "node:crypto";
import { mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Scope } from "../../catalog/packages/scope.ts";
import { readStored } from "../../catalog/packages/stored.ts";
import type { Journal } from "../../generated/packages.ts";
import { ignoreSnapshots } from "./ignore.ts";
import { recordInLockfile } from "./lockfile.ts";
import { isThere, namesIn, removeIfEmpty, replaceFile, storedText } from "./write.ts";

// Every change is at most two renames: the target to the backup, then the source to the target. Whatever stops it,
// each package is whole in one of those three places, and which of them exist tells how far it came.
//
// Recording a change rewrites files that name every package. So in a run of changes the journals of the finished ones
// wait in `unrecorded`, and are recorded together.

export interface Places {
  readonly source?: string;
  readonly target: string;
  readonly backup?: string;
}

/** The parts of the manager's folder. */
export function workFolders({
  manager,
}: Scope): Readonly<Record<"journal" | "unrecorded" | "staging" | "backups" | "trash", string>> {
  return {
    journal: join(manager, "journal.json"),
    unrecorded: join(manager, "unrecorded"),
    staging: join(manager, "staging"),
    backups: join(manager, "backups"),
    trash: join(manager, "trash"),
  };
}

export function readJournal(scope: Scope, file = workFolders(scope).journal): Journal | undefined {
  return readStored("Journal", file, `Take what you need from ${workFolders(scope).backups}, then delete this file.`)
    ?.value;
}

/** Whether a change is under way, or was when its process ended. */
export function isUnsettled(scope: Scope): boolean {
  const { journal, unrecorded } = workFolders(scope);
  return isThere(journal) || isThere(unrecorded);
}

export function placesOf({ name, source, target, backup }: Journal, scope: Scope): Places {
  const { staging, backups } = workFolders(scope);
  return {
    source: source && join(source === "staging" ? staging : scope[source], name),
    target: join(scope[target], name),
    backup: backup && join(backups, backup, name),
  };
}

export function newBackup(keepsBackup: boolean): Pick<Journal, "backup" | "keepsBackup"> {
  const time = new Date().toISOString().replace(/[:.]/g, "-");
  return { backup: `${time}-${randomBytes(4).toString("hex")}`, keepsBackup };
}

/** Makes a change, or on an error takes it back. One that `waits` is left for `recordWaiting`. */
export function carryOut(journal: Journal, scope: Scope, waits = false): void {
  const { source, target, backup } = placesOf(journal, scope);
  const moves = [...(backup ? [[target, backup] as const] : []), ...(source ? [[source, target] as const] : [])];
  const made: (readonly [from: string, to: string])[] = [];
  replaceFile(workFolders(scope).journal, storedText(journal), scope.manager);
  try {
    for (const [from, to] of moves) {
      move(from, to);
      made.unshift([from, to]);
    }
    if (waits) mkdirSync(workFolders(scope).unrecorded, { recursive: true });
    else record([journal], scope);
  } catch (error) {
    for (const [from, to] of made) move(to, from);
    closeUndone(journal, scope);
    throw error;
  }
  closeFinished(journal, scope, waits);
}

export function recordWaiting(scope: Scope): void {
  const { unrecorded } = workFolders(scope);
  if (!isThere(unrecorded)) return;
  record(
    namesIn(unrecorded).flatMap((name) => readJournal(scope, join(unrecorded, name)) ?? []),
    scope,
  );
  rmSync(unrecorded, { recursive: true });
}

/** Settles an interrupted change: finishes one whose last rename was made, and takes back any other. */
export function recover(journal: Journal, scope: Scope): "finished" | "undone" {
  const { source, target, backup } = placesOf(journal, scope);
  if (source ? !isThere(source) && isThere(target) : !isThere(target)) {
    record([journal], scope);
    closeFinished(journal, scope);
    return "finished";
  }
  if (backup && isThere(backup)) move(backup, target);
  closeUndone(journal, scope);
  return "undone";
}

function record(journals: readonly Journal[], scope: Scope): void {
  const namesOf = (...actions: Journal["action"][]): string[] =>
    journals.filter(({ action }) => actions.includes(action)).map(({ name }) => name);
  ignoreSnapshots(
    scope,
    journals.map(({ name }) => name),
  );
  recordInLockfile(scope, namesOf("install", "update", "uninstall"));
  recordInLockfile(scope, namesOf("enable", "disable"), true);
}

function closeFinished({ name, backup, keepsBackup }: Journal, scope: Scope, waits = false): void {
  const { journal, unrecorded, backups, trash } = workFolders(scope);
  // Deleting takes many steps, and half a package must never pass for a backup.
  if (backup && !keepsBackup && isThere(join(backups, backup))) move(join(backups, backup), join(trash, backup));
  if (waits) renameSync(journal, join(unrecorded, name));
  else rmSync(journal);
}

function closeUndone(journal: Journal, scope: Scope): void {
  const { backup } = placesOf(journal, scope);
  if (backup) removeIfEmpty(dirname(backup));
  ignoreSnapshots(scope, [journal.name]);
  rmSync(workFolders(scope).journal);
}

function move(from: string, to: string): void {
  if (isThere(to)) throw new Error(`${to} is in the way of ${from}. Move it elsewhere and try again.`);
  mkdirSync(dirname(to), { recursive: true });
  renameSync(from, to);
}
