import { createHash } from "node:crypto";
import type { FileList, StoredListing } from "../../generated/packages.ts";

/** A link to a file has that file's digest instead, since on Windows it may be a copy. */
export function folderLinkDigest(target: string): string {
  return `link:${target.normalize()}`;
}

/**
 * Covers all that decides what loads, and nothing that differs between systems, such as modes. Lockfiles hold these,
 * so another derivation needs a new version of them.
 */
export function fingerprintOf(name: string, { digests }: FileList, listing: StoredListing | undefined): string {
  const hash = createHash("sha256").update(`${name}\0`);
  for (const path of Object.keys(digests).sort()) hash.update(`${path}\0${digests[path]}\0`);
  if (listing) {
    // A formatter may sort the lockfile's keys.
    const entry = Object.fromEntries(Object.entries(listing.entry ?? {}).sort(([a], [b]) => (a < b ? -1 : 1)));
    hash.update(JSON.stringify([listing.name, listing.format, listing.isMarketplaceRoot ?? false, entry]));
  }
  return `sha256:${hash.digest("hex")}`;
}
