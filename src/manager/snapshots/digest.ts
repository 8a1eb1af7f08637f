import { createHash } from "node:crypto";
import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import type { FileList, StoredListing } from "../../generated/packages.ts";

const buffer = Buffer.allocUnsafe(256 * 1024);

/** Runs `work` on a file, opened so that neither a link nor a pipe that has taken its place is read. */
export function withFile<Result>(path: string, work: (descriptor: number) => Result): Result {
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    return work(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** The digest of a file's first `size` bytes, which `sink` gets piece by piece. */
export function digestOf(
  descriptor: number,
  size = fstatSync(descriptor).size,
  sink?: (piece: Buffer) => void,
): string {
  const hash = createHash("sha256");
  for (let left = size; left > 0; ) {
    const piece = buffer.subarray(0, readSync(descriptor, buffer, 0, Math.min(left, buffer.length), null));
    if (piece.length === 0) break;
    hash.update(piece);
    sink?.(piece);
    left -= piece.length;
  }
  return hash.digest("hex");
}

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
