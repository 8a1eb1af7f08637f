import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compileFormats } from "../../scripts/generate/compile.ts";
import { MappingReader } from "../../scripts/generate/reader.ts";
import { Schemas } from "../../scripts/generate/schemas.ts";
import { checkout } from "../../scripts/host/checkout.ts";
import { tempDir, writeTree } from "../support/files.ts";

const file = "codex/0.177/installed.yaml";
const schemas = new Schemas(join(checkout, "schemas"));

test.each([
  ["<home>/plugins/cache", "<hone>/cache", "The place <hone>/cache starts from no folder"],
  ["<home>/plugins/cache", "plugins/cache", "An item of `in` must be an absolute path"],
  [
    "files: [<home>/config.toml]",
    "files: [<trusted-project>/x.toml]",
    "The place <trusted-project>/x.toml starts from no",
  ],
  ["use: newest-version", "use: recorded-copy", "The reader recorded-copy has nothing to read"],
  ["to: deniedTools", "to: command", "ServerRecord has no field command"],
])("generation stops when %s becomes %s", (from, to, problem) => {
  const folder = tempDir();
  cpSync(join(checkout, "mappings"), folder, { recursive: true });
  writeTree(folder, { [file]: readFileSync(join(folder, file), "utf8").replace(from, to) });
  const reader = new MappingReader(folder, schemas);
  compileFormats(reader, schemas);
  expect([...reader.problems]).toEqual([expect.stringContaining(problem)]);
});
