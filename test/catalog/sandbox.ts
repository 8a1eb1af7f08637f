import { join, relative } from "node:path";
import { loadCatalog } from "../../src/catalog/load.ts";
import { symlink, tempDir, writeTree } from "../support/files.ts";

/** A throwaway folder with a `home` and a `project` in it, and the loader pointed at them. */
export function sandbox(files = {}) {
  const root = tempDir({ "project/": "", ...files });
  const path = (...parts) => join(root, ...parts);
  return {
    path,
    write: (tree) => writeTree(root, tree),
    link: (name, target) => writeTree(root, { [name]: symlink(target) }),
    load: ({ env, ...request } = {}) =>
      loadCatalog({ directory: path("project"), options: {}, env: { HOME: path("home"), ...env }, ...request }),
  };
}

/** Each diagnostic as "severity rule file:line". */
export function briefly({ diagnostics }, base) {
  return diagnostics.map(({ severity, rule, file, line }) =>
    [severity, rule, file && (relative(base, file) || ".") + (line ? `:${line}` : "")].filter(Boolean).join(" "),
  );
}
