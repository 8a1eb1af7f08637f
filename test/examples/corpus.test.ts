import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkout } from "../../scripts/host/checkout.ts";
import { run } from "../support/cli.ts";
import { tempDir, under } from "../support/files.ts";

test("the corpus loads in OpenCode without starting a server", async () => {
  const marker = join(tempDir(), "started");
  const server = { command: process.execPath, args: ["-e", "fs.writeFileSync(process.argv[1], '')", marker] };
  const corpus = tempDir(under("mine", { "commands/go.md": "Go.", ".mcp.json": { mcpServers: { server } } }));
  const args = ["--import", "tsx", "scripts/corpus.ts", corpus, "--opencode", "--listing"];
  const { status, stdout } = await run(process.execPath, args, checkout, process.env);
  expect([status, existsSync(marker)]).toEqual([0, false]);
  expect(stdout).toContain("the adapter is active.\nIt lists 1 of the catalog's 1 ");
  expect(stdout).toMatch(/and the index take [1-9]\d+: 1.0 times less/);
});
