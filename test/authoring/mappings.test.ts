import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkout } from "../../scripts/host/checkout.ts";
import { cleanEnvironment } from "../../scripts/host/environment.ts";
import { symlink, tempDir, writeTree } from "../support/files.ts";
import { manifest, mcp, stdio } from "./support.ts";

function copyOfProject() {
  const root = tempDir({ node_modules: symlink(join(checkout, "node_modules")) });
  for (const name of ["mappings", "schemas", "src", "package.json"]) {
    cpSync(join(checkout, name), join(root, name), { recursive: true });
  }
  const text = (file) => readFileSync(join(root, file), "utf8");
  const node = (...args) =>
    spawnSync(process.execPath, ["--import", "tsx", ...args], {
      cwd: root,
      env: cleanEnvironment(root),
      encoding: "utf8",
    });
  return {
    root,
    text,
    node,
    edit: (file, from, to) => writeTree(root, { [file]: text(file).replace(from, to) }),
    generate: () => node(join(checkout, "scripts/generate.ts"), "--root", root),
  };
}

test("a copied format is built for and checked, even though it names another's files", () => {
  const { root, text, node, edit, generate } = copyOfProject();
  for (const folder of ["mappings", "schemas"]) {
    cpSync(join(root, folder, "claude"), join(root, folder, "zeta"), { recursive: true });
  }
  edit("mappings/zeta/2.1/format.yaml", /title: .*([\s\S]*?)\.claude-plugin/, "title: Zeta$1.zeta");
  edit("mappings/zeta/2.1/format.yaml", /priority: \d+/, "priority: 99");
  writeTree(root, {
    "p/plugin.json": manifest(),
    "p/mcp.json": mcp({ s: stdio() }),
    "probe.ts": `import { execute } from "./src/cli/execute.ts";
      for (const command of ["build", "index", "check"]) {
        const { text, exitCode } = await execute([command, "p"], { directory: process.cwd(), env: process.env }, {});
        console.log(text, command, exitCode);
      }`,
  });
  expect(generate()).toMatchObject({ status: 0 });
  expect(node("probe.ts").stdout).toMatch(/build 0.*index 0.*Zeta +loads by \.zeta\/plugin\.json.*check 0/s);
  expect(JSON.parse(text("p/.zeta/plugin.json"))).toEqual({ name: "p" });
  expect(JSON.parse(text("p/.claude-plugin/marketplace.json")).plugins).toHaveLength(1);
});

test("a fault in authoring.yaml names the file and the fix", () => {
  const { edit, generate } = copyOfProject();
  edit("mappings/claude/2.1/authoring.yaml", "$.transport", "$.kind");
  edit("mappings/cursor/1/authoring.yaml", "[self, claude", "[self, cloud");
  const { stderr } = generate();
  expect(stderr).toMatch(/claude\/2.1\/authoring.yaml:\d+: .*\$\.kind is no fact here. Use one of: .*transport/);
  expect(stderr).toMatch(/cursor\/1\/authoring.yaml:\d+: There is no format cloud/);
});
