import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import writeFileAtomic from "write-file-atomic";
import { canonical } from "../../catalog/files/containment.ts";
import { adapterName, isAdapterFolder } from "../../catalog/host-config/identity.ts";
import { type Environment, hostDataDirectory } from "../../catalog/places.ts";

export type CopyChange = "created" | "updated" | "unchanged";

/** Beside the plugins' data, not in it, and out of the config folder, which people keep in Git. */
export function adapterFolder(env: Environment): string {
  return join(hostDataDirectory(env), adapterName);
}

/**
 * Makes `folder` a copy of the running package. OpenCode may be loading from it meanwhile, so it is whole at every
 * moment: a chunk is named after its content, new files land before the ones that import them, and old ones go last.
 */
export function copyAdapter(folder: string): CopyChange {
  const source = packageRoot();
  if (canonical(folder) === source) return "unchanged";
  if (lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink()) {
    throw new Error(`${folder} is a link, and setup would overwrite what it leads to. Remove the link first.`);
  }
  const existed = isAdapterFolder(folder);
  const wanted = packageFiles(source);
  const obsolete = bundleFiles(folder).filter((name) => !wanted.has(name));
  const missing = [...wanted].filter(([name]) => !existsSync(join(folder, name)));
  const changed = [...wanted].filter(
    ([name, content]) => existsSync(join(folder, name)) && !content.equals(readFileSync(join(folder, name))),
  );

  for (const [name, content] of [...missing, ...changed]) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileAtomic.sync(join(folder, name), content);
  }
  for (const name of obsolete) rmSync(join(folder, name), { force: true });

  if (!existed) return "created";
  return missing.length + changed.length + obsolete.length > 0 ? "updated" : "unchanged";
}

function packageRoot(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!isAdapterFolder(folder)) {
    if (dirname(folder) === folder) throw new Error("This program was moved out of its package. Install it again.");
    folder = dirname(folder);
  }
  return canonical(folder);
}

/** The manifest comes last, as it is what makes the folder a package. */
function packageFiles(root: string): Map<string, Buffer> {
  const read = (name: string): Buffer => readFileSync(join(root, name));
  const { scripts: _scripts, devDependencies: _tools, ...manifest } = JSON.parse(read("package.json").toString());
  const files = new Map([...bundleFiles(root), "LICENSE", "index.js"].map((name) => [name, read(name)]));
  return files.set("package.json", Buffer.from(`${JSON.stringify(manifest, undefined, 2)}\n`));
}

function bundleFiles(root: string): string[] {
  if (!existsSync(join(root, "dist"))) return [];
  return readdirSync(join(root, "dist"), { recursive: true, encoding: "utf8" })
    .map((name) => join("dist", name))
    .filter((name) => statSync(join(root, name), { throwIfNoEntry: false })?.isFile());
}
