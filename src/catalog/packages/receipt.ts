import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Receipt } from "../../generated/packages.ts";
import { readStored, type Stored } from "./stored.ts";

/** It lies inside the snapshot, so that one rename moves a package and its record together. */
export const receiptFolder = ".oc-agent-plugins";

export function receiptFile(snapshot: string): string {
  return join(snapshot, receiptFolder, "receipt.json");
}

export function hasReceipt(folder: string): boolean {
  return existsSync(receiptFile(folder));
}

export function readReceipt(snapshot: string): Stored<Receipt> | undefined {
  return readStored("Receipt", receiptFile(snapshot), "Uninstall the package with --force, then install it again.");
}
