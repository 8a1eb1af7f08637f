import { lstatSync } from "node:fs";
import { join } from "node:path";
import { hasReceipt, readReceipt } from "../../catalog/packages/receipt.ts";
import type { Scope } from "../../catalog/packages/scope.ts";
import { DamagedFile } from "../../catalog/packages/stored.ts";
import type { Pin, Shelf } from "../../generated/packages.ts";
import { isSameName } from "../names.ts";
import { namesIn } from "./write.ts";

/** Whatever lies in a scope under one name. */
export interface Installed {
  readonly name: string;
  readonly directory: string;
  readonly shelf: Shelf;
  /** The manager wrote it. A link to a snapshot, or a renamed copy of one, is the user's. */
  readonly managed: boolean;
  /** Absent when it is unmanaged or its receipt is damaged. */
  readonly pin?: Pin;
}

const shelves: readonly Shelf[] = ["enabled", "disabled"];

/** The scope's packages by name, or just those called `only` in any letter case. */
export function installedIn(scope: Scope, only?: string): Installed[] {
  return shelves
    .flatMap((shelf) =>
      namesIn(scope[shelf])
        .filter((name) => !name.startsWith(".") && (only === undefined || isSameName(name, only)))
        .map((name) => examine(name, join(scope[shelf], name), shelf)),
    )
    .sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
}

function examine(folderName: string, directory: string, shelf: Shelf): Installed {
  const name = folderName.normalize();
  const unmanaged = { name, directory, shelf, managed: false };
  if (!hasReceipt(directory) || !lstatSync(directory).isDirectory()) return unmanaged;
  try {
    const receipt = readReceipt(directory)?.value;
    return receipt?.name === name ? { ...unmanaged, managed: true, pin: receipt.pin } : unmanaged;
  } catch (error) {
    if (error instanceof DamagedFile) return { ...unmanaged, managed: true };
    throw error;
  }
}
