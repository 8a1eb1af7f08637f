import { lstatSync } from "node:fs";
import { join } from "node:path";
import { hasReceipt, readReceipt } from "../../catalog/packages/receipt.ts";
import type { Scope } from "../../catalog/packages/scope.ts";
import { DamagedFile } from "../../catalog/packages/stored.ts";
import type { Pin, Shelf } from "../../generated/packages.ts";
import { foldName } from "../names.ts";
import { isThere, namesIn } from "./write.ts";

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

type Slot = readonly [folderName: string, shelf: Shelf];

/** One listing of a scope's folders, which finds a name in any letter case. */
export class Shelves {
  private readonly slots = new Map<string, Slot[]>();

  constructor(readonly scope: Scope) {
    for (const shelf of shelves) {
      for (const name of namesIn(scope[shelf])) if (!name.startsWith(".")) this.add(name, shelf);
    }
  }

  /** Takes note of a folder that has come since the listing. */
  add(folderName: string, shelf: Shelf): void {
    const key = foldName(folderName);
    this.slots.set(key, [...(this.slots.get(key) ?? []), [folderName, shelf]]);
  }

  /** The packages by name, or just those called `only`. One that has gone since the listing is left out. */
  installed(only?: string): Installed[] {
    const slots = only === undefined ? [...this.slots.values()].flat() : (this.slots.get(foldName(only)) ?? []);
    return slots
      .map(([folderName, shelf]) => examine(folderName, join(this.scope[shelf], folderName), shelf))
      .filter(({ managed, directory }) => managed || isThere(directory))
      .sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
  }
}

export function installedIn(scope: Scope, only?: string): Installed[] {
  return new Shelves(scope).installed(only);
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
