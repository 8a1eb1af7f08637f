import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, sep } from "node:path";
import { onTestFinished } from "vitest";
import { loadCatalog } from "../../src/catalog/load.ts";

type Maker = (path: string) => void;
/** Text is written as it is, a function makes the path itself, and anything else is written as JSON. */
export type Tree = Record<string, string | Maker | object | undefined>;

export const linkTo =
  (target: string): Maker =>
  (path) =>
    symlinkSync(target, path);
export const folder: Maker = (path) => mkdirSync(path);
export const fifo: Maker = (path) => execFileSync("mkfifo", [path]);
export const executable =
  (text: string): Maker =>
  (path) =>
    writeFileSync(path, text, { mode: 0o755 });

export function plant(root: string, tree: Tree): string {
  for (const [name, content] of Object.entries(tree)) {
    if (content === undefined) continue;
    const path = join(root, name);
    mkdirSync(dirname(path), { recursive: true });
    if (typeof content === "function") content(path);
    else writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content, null, 2));
  }
  return root;
}

export function scratch(): string {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "conformance-")));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  return path;
}

/** Loads `tree` as the folder `p` of a throwaway home. A name that starts with `../` lands beside that folder. */
export function load(tree: Tree, { env = {}, options = {}, home = scratch() } = {}) {
  const root = plant(join(home, "p"), tree);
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
