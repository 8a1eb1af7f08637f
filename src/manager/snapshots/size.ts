import { limits } from "../../engine/limits.ts";

const limitNames = { files: "100,000 files", bytes: "1 GiB", depth: "64 nested folders" } as const;

export function tooLarge(limit: keyof typeof limitNames): Error {
  return new Error(
    `This package is over the limit of ${limitNames[limit]}. Install a smaller part of it with --subdir.`,
  );
}

export function checkSize(files: number, bytes: number): void {
  if (files > limits.packageFiles) throw tooLarge("files");
  if (bytes > limits.packageBytes) throw tooLarge("bytes");
}
