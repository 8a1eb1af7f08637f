import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileListFile } from "../../catalog/packages/file-list.ts";
import { receiptFile, receiptFolder } from "../../catalog/packages/receipt.ts";
import type { Scope } from "../../catalog/packages/scope.ts";
import { compact } from "../../engine/values.ts";
import type { FileList, Pin, Receipt } from "../../generated/packages.ts";
import type { Package } from "../sources/package.ts";
import { portableOrigin } from "../store/origins.ts";
import { storedText } from "../store/write.ts";
import { copyFiles } from "./copy.ts";
import { fingerprintOf } from "./digest.ts";
import type { Survey } from "./survey.ts";

/** What is known of a package's contents, whether it is installed or still in its source. */
export interface Contents {
  readonly pin: Pin;
  readonly files: FileList;
}

/** Makes the new folder `root` a whole snapshot, receipt included. */
export function writeSnapshot(item: Package, survey: Survey, root: string, scope: Scope): Contents {
  const files = copyFiles(survey, root, join(scope.enabled, item.name));
  const pin = pinOf(item, files, scope);
  mkdirSync(join(root, receiptFolder));
  writeFileSync(fileListFile(root), storedText(files));
  writeFileSync(receiptFile(root), storedText({ version: 1, name: item.name, pin } satisfies Receipt));
  return { pin, files };
}

export function pinOf({ name, site, version, listing }: Package, files: FileList, scope: Scope): Pin {
  return compact({
    version,
    ...portableOrigin(site.origin, scope),
    fingerprint: fingerprintOf(name, files, listing),
    listing: listing && { ...listing, origin: portableOrigin(listing.origin, scope) },
  });
}

/** Whether a swap would change anything that the user has, or that an update follows. A commit alone does not. */
export function isSameContents(a: Contents, b: Contents): boolean {
  const essence = ({ pin, files }: Contents): string => {
    const { source, ref, subdirectory, fingerprint, listing } = pin;
    const lister = listing && { ...listing.origin, commit: undefined };
    return JSON.stringify([source, ref, subdirectory, fingerprint, lister, files.executables]);
  };
  return essence(a) === essence(b);
}
