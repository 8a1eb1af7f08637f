import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "../advice.ts";
import type { Caller } from "../caller.ts";
import { newOwnerId, type Owner, ownerOf } from "./owner.ts";
import { makeFolder, namesIn, removeIfEmpty } from "./write.ts";

// The lock is the folder `lock` with one file in it, named after its owner. An empty one is free.

export class Abandoned extends Error {}

const claimPrefix = "claim-";
const patienceMs = 30_000;
const pauseMs = 15;

export function lockOwner(folder: string): Owner | undefined {
  return namesIn(join(folder, "lock")).map(ownerOf).find(Boolean);
}

/** Waits for a live owner, and throws `Abandoned` for a dead one. Returns the way to unlock. */
export async function takeLock(folder: string, { terminal, signal }: Caller): Promise<() => void> {
  const id = newOwnerId();
  let waiting = { on: "", since: Date.now() };
  while (!claim(folder, id)) {
    const owner = lockOwner(folder);
    // An owner that left in good order has let go by the time it is seen to be dead.
    if (owner && !owner.isAlive && lockOwner(folder)?.id === owner.id) throw new Abandoned();
    if (owner && owner.id !== waiting.on) waiting = { on: owner.id, since: Date.now() };
    if (Date.now() - waiting.since > patienceMs) throw busy(folder, owner);
    terminal?.progress("Waiting for another change to end");
    await sleep(pauseMs, undefined, { signal });
  }
  terminal?.progress("");
  return () => release(folder, id);
}

/** Takes the lock at once, from a dead owner if need be. Of two that try, one fails. */
export function seizeLock(folder: string): () => void {
  const id = newOwnerId();
  if (!claim(folder, id)) {
    const owner = lockOwner(folder);
    if (!owner || owner.isAlive) throw busy(folder, owner);
    try {
      renameSync(join(folder, "lock", owner.id), join(folder, "lock", id));
    } catch (error) {
      throw codeOf(error) === "ENOENT" ? busy(folder, lockOwner(folder)) : error;
    }
  }
  return () => release(folder, id);
}

export function abandonedClaims(folder: string): string[] {
  return namesIn(folder)
    .filter((name) => name.startsWith(claimPrefix) && ownerOf(name.slice(claimPrefix.length))?.isAlive === false)
    .map((name) => join(folder, name));
}

/** A folder cannot be renamed onto one that holds a file, so the lock appears with its owner or not at all. */
function claim(folder: string, id: string): boolean {
  const [draft, lock] = [join(folder, claimPrefix + id), join(folder, "lock")];
  makeFolder(folder);
  try {
    mkdirSync(draft);
    writeFileSync(join(draft, id), "");
    removeIfEmpty(lock);
    renameSync(draft, lock);
    return true;
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    // The last owner may have been removing the whole folder.
    if (["ENOTEMPTY", "ENOENT"].includes(codeOf(error) ?? "") || lockOwner(folder)) return false;
    removeIfEmpty(folder);
    throw error;
  }
}

function release(folder: string, id: string): void {
  rmSync(join(folder, "lock", id), { force: true });
  removeIfEmpty(join(folder, "lock"));
  removeIfEmpty(folder);
}

function busy(folder: string, owner: Owner | undefined): Error {
  const who = owner ? `Process ${owner.pid} on ${owner.host}` : "Something";
  return new Error(
    `${who} holds the lock ${join(folder, "lock")}. Wait for it to end. Only if you are sure that it has, delete that folder.`,
  );
}
