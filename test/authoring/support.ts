import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { execute } from "../../src/cli/execute.ts";
import { type Tree, tempDir, writeTree } from "../support/files.ts";

export { http, manifest, mcp, skill, stdio } from "../conformance/agent-plugins/packages.ts";

/** A folder of this name that holds `tree`, with the commands run inside it. */
export function workspace(tree: Tree = {}, name = "repo", options = {}) {
  const home = tempDir();
  const root = writeTree(join(home, name), { "./": "", ...tree });
  const path = (...parts) => join(root, ...parts);
  const text = (file) => readFileSync(path(file), "utf8");
  const say = (...words) => execute(words, { directory: root, env: { HOME: home }, options }, {});
  return {
    home,
    root,
    path,
    text,
    say,
    json: (file) => JSON.parse(text(file)),
    write: (files) => writeTree(root, files),
    /** Every file in the home, which holds the folder. */
    snapshot: () =>
      Object.fromEntries(
        readdirSync(home, { recursive: true })
          .filter((file) => lstatSync(join(home, file)).isFile())
          .map((file) => [relative(root, join(home, file)), readFileSync(join(home, file), "utf8")]),
      ),
    async run(...words) {
      const { text: output, exitCode } = await say(...words, "--json");
      const data = JSON.parse(output);
      const problems = (data.diagnostics ?? [])
        .filter(({ severity }) => severity !== "info")
        .map(({ rule, file, line }) => `${rule} ${relative(root, file)}${line ? `:${line}` : ""}`);
      return { ...data, exitCode, problems };
    },
  };
}

export const passes = { exitCode: 0, problems: [] };
export const fails = (...problems) => ({ exitCode: 1, problems });
