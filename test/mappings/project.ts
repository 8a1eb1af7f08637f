import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "../../scripts/host/checkout.ts";
import { run } from "../support/cli.ts";
import { symlink, writeTree } from "../support/files.ts";

const parts = "src scripts mappings schemas test docs README.md index.js package.json tsconfig.json".split(" ");

/** Fills `root` with a copy of the project, for a contributor to work in. */
export function copyProject(root: string) {
  for (const part of parts) cpSync(join(checkout, part), join(root, part), { recursive: true });
  writeTree(root, { node_modules: symlink(join(checkout, "node_modules")) });
  const read = (file) => readFileSync(join(root, file), "utf8");
  const node = (...args) => run(process.execPath, args, root, process.env);
  return {
    read,
    node,
    edit: (file, from, to) => writeFileSync(join(root, file), read(file).replace(from, to)),
    script: (name, ...flags) => node("--import", "tsx", `scripts/${name}.ts`, ...flags),
  };
}
