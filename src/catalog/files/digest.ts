import { createHash } from "node:crypto";
import { fstatSync, readSync } from "node:fs";

const buffer = Buffer.allocUnsafe(256 * 1024);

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
