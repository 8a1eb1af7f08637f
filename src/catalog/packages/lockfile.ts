import type { Lockfile } from "../../generated/packages.ts";
import type { Scope } from "./scope.ts";
import { readStored, type Stored } from "./stored.ts";

export const lockfileRemedy = "Correct the file, take it back from Git, or delete it and run install to write it anew.";

export function readLockfile({ lockfile }: Scope): Stored<Lockfile> | undefined {
  return readStored("Lockfile", lockfile, lockfileRemedy);
}
