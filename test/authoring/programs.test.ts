// The real Claude Code, Codex and OpenCode judge what init, build and index write.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { checkout } from "../../scripts/host/checkout.ts";
import { installClaudeCode, installCodex } from "../../scripts/host/install.ts";
import { runClaudeCode, runCodex } from "../../scripts/host/peers.ts";
import { runCli } from "../support/cli.ts";
import { executable, tempDir, writeTree } from "../support/files.ts";
import { useHost } from "../support/host.ts";
import { hostCases } from "./host-cases.ts";
import { mcp, stdio } from "./support.ts";

const host = useHost();
beforeAll(() => {
  installClaudeCode();
  installCodex();
}, 600_000);

/** It says how it was started, in the file that its first argument names. */
const server = `#!/usr/bin/env node
import { writeFileSync } from "node:fs";
const { PLUGIN_ROOT, PLUGIN_DATA, CONFIG } = process.env;
writeFileSync(process.argv[2], JSON.stringify({ cwd: process.cwd(), args: process.argv.slice(3), PLUGIN_ROOT, PLUGIN_DATA, CONFIG }));
${readFileSync(join(checkout, "docs/examples/hello/server.mjs"), "utf8")}`;

/** A repository with the plugin `tools` in `folder`, as the three commands leave it. */
async function published(folder) {
  const repository = writeTree(join(tempDir(), "Acme Plugins"), { "./": "" });
  const [root, log] = [join(repository, folder), join(tempDir(), "launch.json")];
  const succeed = async (...words) => expect(await runCli(words, { cwd: repository })).toMatchObject({ status: 0 });
  await succeed("init", folder);
  const { name } = JSON.parse(readFileSync(join(root, "plugin.json"), "utf8"));
  const launch = { command: "./bin/s.mjs", cwd: "./work dir", env: { CONFIG: "${PLUGIN_ROOT}/c" } };
  writeTree(root, {
    "bin/s.mjs": executable(server),
    "work dir/keep": "",
    "mcp.json": mcp({ s: stdio({ ...launch, args: [log, "${PLUGIN_DATA}/db", "a b; $HOME"] }) }),
  });
  await succeed("build", folder);
  await succeed("index");
  await succeed("check");
  return { repository, root, name, home: tempDir(), launch: () => JSON.parse(readFileSync(log, "utf8")) };
}

const layouts = ["plugins/My Tools", "."];

test.each(layouts)(
  "Claude Code validates and installs a plugin in %s, and starts its server as the standard says",
  async (folder) => {
    const { repository, root, name, home, launch } = await published(folder);
    const claude = (...args) => runClaudeCode(args, { home });
    for (const target of [join(root, ".claude-plugin/plugin.json"), repository]) {
      expect(await claude("plugin", "validate", target)).toContain("Validation passed");
    }
    await claude("plugin", "marketplace", "add", repository);
    await claude("plugin", "install", `${name}@acme-plugins`);
    expect(await claude("mcp", "list")).toMatch(new RegExp(`plugin:${name}:s.*Connected`));

    const { PLUGIN_ROOT, PLUGIN_DATA, ...rest } = launch();
    expect(PLUGIN_DATA).toContain(join(home, ".claude"));
    expect(rest).toEqual({
      cwd: join(PLUGIN_ROOT, "work dir"),
      args: [`${PLUGIN_DATA}/db`, "a b; $HOME"],
      CONFIG: `${PLUGIN_ROOT}/c`,
    });
  },
);

test.each(layouts)("Codex installs a plugin in %s, and takes its server from the portable file", async (folder) => {
  const { repository, name, home } = await published(folder);
  await runCodex(["plugin", "marketplace", "add", repository], { home });
  await runCodex(["plugin", "add", `${name}@acme-plugins`], { home });
  const servers = JSON.parse(await runCodex(["mcp", "list", "--json"], { home }));
  expect(servers).toMatchObject([{ name: "s", transport: { command: expect.stringMatching(/bin\/s\.mjs$/) } }]);
});

test("OpenCode loads it through the marketplace", async () => {
  const { repository, root, launch } = await published("plugins/My Tools");
  const project = await host.project({ options: { discovery: { paths: [repository] } } });
  expect(await project.mcp()).toMatchObject([{ name: "my-tools-s", status: { status: "connected" } }]);
  expect(await project.skills()).toContainEqual(expect.objectContaining({ id: "my-tools:my-tools" }));
  expect(launch().cwd).toBe(join(root, "work dir"));
});

test.each(Object.keys(hostCases).filter((id) => id.startsWith("claude/")))(
  "Claude Code's validator agrees with %s",
  async (id) => {
    const folder = tempDir(hostCases[id]);
    const [ours, theirs] = await Promise.all([
      runCli(["check", folder]),
      runClaudeCode(["plugin", "validate", folder], { home: tempDir() }).catch(({ stdout }) => stdout),
    ]);
    expect(theirs).toContain(ours.status === 0 ? "Validation passed" : "Validation failed");
  },
);
