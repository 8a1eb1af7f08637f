import { rmSync } from "node:fs";
import { canonical } from "../../catalog/files/containment.ts";
import { lockfileRemedy, readLockfile } from "../../catalog/packages/lockfile.ts";
import type { Scope } from "../../catalog/packages/scope.ts";
import { DamagedFile, isFolderName } from "../../catalog/packages/stored.ts";
import { compact } from "../../engine/values.ts";
import type { Lockfile, Origin, Pin, StoredListing } from "../../generated/packages.ts";
import { redact } from "../../report/redact.ts";
import { explain } from "../advice.ts";
import { foldName } from "../names.ts";
import { checkRef, checkSource, checkSubdirectory, withoutCredentials } from "../sources/address.ts";
import { Shelves } from "./shelves.ts";
import { replaceFile, storedText } from "./write.ts";

/** The lockfile's entries. One that no install could have written is an error, with its line. */
export function lockedPins(scope: Scope): Map<string, Pin> {
  const lockfile = readLockfile(scope);
  const pins = new Map(Object.entries(lockfile?.value.packages ?? {}));
  const names = new Set<string>();
  for (const [name, pin] of pins) {
    try {
      if (!isFolderName(name)) throw new Error("No folder can have this name.");
      if (names.size === names.add(foldName(name)).size) throw new Error("Another name differs from it only in case.");
      for (const origin of [pin, pin.listing?.origin ?? pin]) checkOrigin(origin);
    } catch (error) {
      const line = lockfile?.line(["packages", name]) ?? 1;
      throw new DamagedFile(scope.lockfile, line, `The entry of ${name} is refused. ${explain(error)}`, lockfileRemedy);
    }
  }
  return pins;
}

function checkOrigin({ source, ref, subdirectory, commit }: Origin): void {
  if (checkSource(source) === "git" && commit === undefined) throw new Error("It pins no commit.");
  if (source !== withoutCredentials(source)) throw new Error("Its URL holds a credential.");
  if (ref !== undefined) checkRef(ref);
  checkSubdirectory(subdirectory);
}

/**
 * Makes the lockfile say of these packages what their receipts do. Other entries stay as they are. With `keepsPin` only
 * the shelf is recorded: the team may have pinned a version that is not installed here yet.
 */
export function recordInLockfile(scope: Scope, names: readonly string[], keepsPin = false): void {
  if (names.length === 0) return;
  const [pins, shelves] = [lockedPins(scope), new Shelves(scope)];
  for (const name of names) {
    const { pin: installed, shelf } = shelves.installed(name).find((item) => item.name === name && item.managed) ?? {};
    const pin = (keepsPin && pins.get(name)) || installed;
    const disabled = shelf === "disabled" || undefined;
    if (pin) pins.set(name, compact({ ...pin, listing: pin.listing && shareable(pin.listing), disabled }));
    else pins.delete(name);
  }

  const packages = Object.fromEntries([...pins].sort(([a], [b]) => (a < b ? -1 : 1)));
  if (pins.size === 0) rmSync(scope.lockfile, { force: true });
  else replaceFile(canonical(scope.lockfile), storedText({ version: 1, packages } satisfies Lockfile), scope.manager);
}

/** Paths and words are harmless, but an inline server or hook may spell out a token. */
function shareable(listing: StoredListing): StoredListing {
  const isPlain = Object.values(listing.entry ?? {})
    .flat()
    .every((value) => typeof value !== "object" && redact(String(value)) === String(value));
  return isPlain ? listing : compact({ ...listing, entry: undefined });
}
