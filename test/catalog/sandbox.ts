import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { onTestFinished } from "vitest";
import { loadCatalog } from "../../src/catalog/load.ts";

/** A throwaway folder with a `home` and a `project` in it, and the loader pointed at them. */
export function sandbox(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "oc-agent-plugins-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const path = (...parts) => join(root, ...parts);
  const place = (name) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    return path(name);
  };
  const write = (tree) => {
    for (const [name, content] of Object.entries(tree)) {
      const isRaw = typeof content === "string" || content instanceof Uint8Array;
      writeFileSync(place(name), isRaw ? content : JSON.stringify(content, null, 2));
    }
  };
  mkdirSync(path("project"));
  write(files);
  return {
    path,
    write,
    link: (name, target) => symlinkSync(target, place(name)),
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
