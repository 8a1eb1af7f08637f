import type { Lockfile } from "../../generated/packages.ts";
import type { Scope } from "./scope.ts";
import { readStored, type Stored } from "./stored.ts";

export function readLockfile({ lockfile }: Scope): Stored<Lockfile> | undefined {
  const remedy = "Correct it, take it back from Git, or delete it and run install to write it anew.";
  return readStored("Lockfile", lockfile, remedy);
}
