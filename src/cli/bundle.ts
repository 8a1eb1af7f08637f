import { existsSync, readFileSync, statSync } from "node:fs";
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
 * Where the bytecode for this very build of Node lies. V8 takes that of any other build with its version number, and
 * then crashes. The program's size tells apart two makers' builds of one release.
 */
export function codeCacheFolder(folder: string): string {
  const { version, platform, arch, execPath } = process;
  return resolve(folder, "bytecode", [version, platform, arch, statSync(execPath).size].join("-"));
}

/** Loads the built CLI with the bytecode that the build saved, as compiling it takes longer than most commands do. */
export function loadBundle(
  folder: string,
  codeCache: string,
): { readonly script: Script; readonly exports: typeof Main } {
  const [filename, cache] = [resolve(folder, "main.cjs"), resolve(codeCacheFolder(folder), codeCache)];
  // The build keeps the code to ASCII, which needs no decoding.
  const source = `(function (module, require, __filename) {${readFileSync(filename, "latin1")}\n})`;
  const script = new Script(source, { filename, cachedData: existsSync(cache) ? readFileSync(cache) : undefined });
  const module = { exports: {} as typeof Main };
  script.runInThisContext()(module, createRequire(filename), filename);
  return { script, exports: module.exports };
}
