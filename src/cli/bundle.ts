import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { Script } from "node:vm";
import type * as Main from "./main.ts";

/** Loading bytecode takes time too, so the commands that read no plugin have a file without the rest. */
export const codeCaches = { light: "light.cache", full: "main.cache", check: "check.cache" } as const;

export function codeCacheFor(command = ""): string {
  if (command === "check") return codeCaches.check;
  return ["list", "help", "version"].includes(command) ? codeCaches.light : codeCaches.full;
}

/**
 * Loads the built CLI with the bytecode that the build saved, as compiling it takes longer than most commands do.
 * V8 ignores the bytecode of any other version.
 */
export function loadBundle(
  folder: string,
  codeCache: string,
): { readonly script: Script; readonly exports: typeof Main } {
  const [filename, cache] = [resolve(folder, "main.cjs"), resolve(folder, codeCache)];
  const source = `(function (module, require, __filename) {${readFileSync(filename, "utf8")}\n})`;
  const script = new Script(source, { filename, cachedData: existsSync(cache) ? readFileSync(cache) : undefined });
  const module = { exports: {} as typeof Main };
  script.runInThisContext()(module, createRequire(filename), filename);
  return { script, exports: module.exports };
}
