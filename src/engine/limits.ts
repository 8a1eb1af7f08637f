/** Bounds on a plugin's input. They are code, so that no mapping can lift them. */
export const limits = {
  fileBytes: 8 * 1024 * 1024,
  frontmatterBytes: 256 * 1024,
  nesting: 64,
  packageFiles: 100_000,
  packageBytes: 1024 * 1024 * 1024,
} as const;
