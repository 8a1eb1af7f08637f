import { exec } from "node:child_process";
import { cpSync, existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { checkout } from "../../scripts/host/checkout.ts";
import { cleanEnvironment } from "../../scripts/host/environment.ts";

export async function shell(command, cwd, env = process.env) {
  return (await promisify(exec)(command, { cwd, env })).stdout;
}

/** Commits the working tree to a new repository. Packing there leaves alone the bundle that other tests are running. */
export async function commitSource(folder) {
  const names = (await shell("git ls-files -z --cached --others --exclude-standard", checkout)).split("\0");
  for (const name of names.filter((name) => name && existsSync(join(checkout, name)))) {
    cpSync(join(checkout, name), join(folder, name));
  }
  const commit = "git -c user.name=Test -c user.email=test@example.com commit --quiet --message Source";
  await shell(`git init --quiet && git add --all && ${commit}`, folder, cleanEnvironment(folder));
}

/** Runs `npm pack`, which has to build first, and returns the tarball's path and the files in it. */
export async function pack(source) {
  symlinkSync(join(checkout, "node_modules"), join(source, "node_modules"), "junction");
  const [{ filename, files }] = JSON.parse(await shell("npm pack --json --foreground-scripts=false", source));
  return { path: join(source, filename), files: files.map(({ path }) => path) };
}
