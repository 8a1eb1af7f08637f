/** Bounds on a plugin's input. They are code, so that no mapping can lift them. */
export const limits = {
  fileBytes: 8 * 1024 * 1024,
  frontmatterBytes: 256 * 1024,
  nesting: 64,
  /** In one file. Each costs far more memory than the two bytes that can spell it. */
  values: 250_000,
  /** The servers, hooks or plugins that one file lists. */
  entries: 25_000,
  /** What arguments and variables may add to one entry. */
  insertedText: 32 * 1024 * 1024,
  globLength: 1024,
  packageFiles: 100_000,
  /** The files that loading reads. Their text stays in memory, at up to two bytes a character. */
  packageText: 96 * 1024 * 1024,
  packageBytes: 1024 * 1024 * 1024,
} as const;

/** A timer that is set for longer fires at once. */
export const longestTimeoutMs = 2 ** 31 - 1;
