import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { loadCatalog } from "../../src/catalog/load.ts";
import { type Tree, tempDir, writeTree } from "../support/files.ts";

export const folder = (path: string) => mkdirSync(path);
export const fifo = (path: string) => execFileSync("mkfifo", [path]);

/**
 * Loads `tree` as the folder `p` of a throwaway home. A name that starts with `../` lands beside that folder,
 * `undefined` leaves a file out, and a function makes the path itself.
 */
export function load(tree: Tree, { env = {}, options = {}, home = tempDir() } = {}) {
  const root = join(home, "p");
  for (const [name, content] of Object.entries(tree)) {
    if (typeof content === "function") {
      writeTree(root, { [`${dirname(name)}/`]: "" });
      content(join(root, name));
    } else if (content !== undefined) writeTree(root, { [name]: content });
  }

  const catalog = loadCatalog({ directory: home, env: { HOME: home, ...env }, options, paths: [root] });
  const ids = (kind) => catalog.plugins.flatMap(({ components }) => components[kind].map(({ id }) => id)).sort();
  const filesWith = (severity) => [
    ...new Set(
      catalog.diagnostics
        .filter((diagnostic) => diagnostic.severity === severity)
        .map(({ file = home }) => relative(root, file).replaceAll(sep, "/")),
    ),
  ];
  const [plugin] = catalog.plugins;
  return {
    ...catalog,
    home,
    root,
    plugin,
    ids,
    config: (id: string) => plugin.components.mcp.find((server) => server.id === id)?.config,
    /** What loaded, and the files that errors blame. */
    outcome: { status: plugin?.status, skills: ids("skills"), servers: ids("mcp"), errors: filesWith("error") },
    warnings: filesWith("warning"),
    messages: catalog.diagnostics.map(({ message }) => message).join("\n"),
  };
}
