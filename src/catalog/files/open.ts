import { closeSync, constants, openSync, readSync } from "node:fs";

const buffer = Buffer.allocUnsafe(64 * 1024);

/** Runs `work` on a file, opened so that neither a link nor a pipe that has taken its place is read. */
export function withFile<Result>(path: string, work: (descriptor: number) => Result): Result {
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    return work(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** A file's first `size` bytes. They last only until the next file is read. */
export function bytesOf(descriptor: number, size: number): Buffer {
  const bytes = size > buffer.length ? Buffer.allocUnsafe(size) : buffer;
  let length = 0;
  for (let gained = 1; gained > 0 && length < size; length += gained) {
    gained = readSync(descriptor, bytes, length, size - length, null);
  }
  return bytes.subarray(0, length);
}
