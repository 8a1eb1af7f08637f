// Turns schemas/ and mappings/ into src/generated/. With --docs it also writes the audit and the README's matrix;
// with --check it fails if either differs from what it would write.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { auditPages } from "./generate/audit.ts";
import { matrix } from "./generate/audit-matrix.ts";
import { compileAuthoring } from "./generate/authoring.ts";
import { compileFormats } from "./generate/compile.ts";
import { editionOf } from "./generate/edition.ts";
import { between } from "./generate/markdown.ts";
import { generatedModules } from "./generate/modules.ts";
import { MappingReader } from "./generate/reader.ts";
import { Schemas } from "./generate/schemas.ts";

const { values: flags } = parseArgs({
  options: { docs: { type: "boolean" }, check: { type: "boolean" }, root: { type: "string" } },
});
const root = flags.root ?? fileURLToPath(new URL("..", import.meta.url));

const schemas = new Schemas(join(root, "schemas"));
const reader = new MappingReader(join(root, "mappings"), schemas);
const formats = compileFormats(reader, schemas);
const authoring = compileAuthoring(formats, reader, schemas);
const problems = [...schemas.problems, ...reader.problems];
if (problems.length > 0) fail(problems.sort((a, b) => a.localeCompare(b, "en", { numeric: true })));

writeAll(join(root, "src", "generated"), await generatedModules(formats, authoring, schemas, editionOf(root)));

if (flags.docs || flags.check) {
  const auditFolder = join(root, "docs", "compatibility");
  const pages = auditPages(formats, schemas);
  const readmeFile = join(root, "README.md");
  const readme = readFileSync(readmeFile, "utf8");
  const current =
    between(readme, "matrix", matrix(formats, "docs/compatibility/")) ??
    fail(["README.md has no place for the matrix. Add the lines <!-- matrix --> and <!-- /matrix -->."]);

  if (flags.docs) {
    rmSync(auditFolder, { recursive: true, force: true });
    writeAll(auditFolder, pages);
    writeFileSync(readmeFile, current);
  } else {
    const drifted = differences(auditFolder, pages).map((name) => `docs/compatibility/${name}`);
    if (current !== readme) drifted.push("README.md");
    if (drifted.length > 0) fail(drifted.map((path) => `${path} is out of date. Run: npm run docs`));
    console.log("The compatibility audit matches the mappings.");
  }
}

function writeAll(folder: string, files: ReadonlyMap<string, string>): void {
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of files) writeFileSync(join(folder, name), text);
}

function differences(folder: string, files: ReadonlyMap<string, string>): string[] {
  const present = existsSync(folder) ? readdirSync(folder) : [];
  return [...new Set([...present, ...files.keys()])].filter(
    (name) => !present.includes(name) || readFileSync(join(folder, name), "utf8") !== files.get(name),
  );
}

function fail(problems: readonly string[]): never {
  console.error(problems.join("\n"));
  process.exit(1);
}
