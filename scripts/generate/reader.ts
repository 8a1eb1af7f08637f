import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Ajv2020 } from "ajv/dist/2020.js";
import { parseYaml } from "../../src/documents/yaml.ts";
import { violationsOf } from "../../src/engine/violations.ts";
import type { DialectFile } from "../../src/generated/dialect.ts";
import type { FormatFile, InstalledFile, TableFile, ToolsFile } from "../../src/generated/mapping.ts";
import type { Schemas } from "./schemas.ts";

interface Shapes {
  DialectFile: DialectFile;
  FormatFile: FormatFile;
  InstalledFile: InstalledFile;
  TableFile: TableFile;
  ToolsFile: ToolsFile;
}

/** Reads the files of mappings/ and gathers every fault, so that one run shows them all. */
export class MappingReader {
  readonly problems = new Set<string>();
  private readonly ajv: Ajv2020;

  constructor(
    private readonly folder: string,
    schemas: Schemas,
  ) {
    this.ajv = schemas.ajv();
  }

  list(path = ""): string[] {
    return readdirSync(join(this.folder, path))
      .filter((name) => !name.startsWith("."))
      .sort();
  }

  has(path: string): boolean {
    return existsSync(join(this.folder, path));
  }

  read<Shape extends keyof Shapes>(path: string, shape: Shape): Shapes[Shape] | undefined {
    if (!this.has(path))
      return this.complain(path, "There is no such file. Add it, or correct the name that leads here.");
    const { document, problem } = parseYaml(readFileSync(join(this.folder, path), "utf8"));
    if (problem) return this.complain(`${path}:${problem.line}`, `${problem.message} ${problem.remedy}`);

    const $ref = shape === "DialectFile" ? "dialect.schema.json" : `mapping.schema.json#/$defs/${shape}`;
    const violations = violationsOf(this.ajv.compile({ $ref }), document.value);
    // One bad row makes its siblings count as unevaluated, so unknown keys speak only when nothing deeper does.
    const deepest = violations.filter(({ cause, path: keys }) => cause !== "unknown" || keys.length > 1);
    for (const { path: keys, reason } of deepest.length > 0 ? deepest : violations) {
      this.complain(`${path}:${document.line(keys)}`, `\`${keys.join(".")}\` ${reason}.`);
    }
    return violations.length > 0 ? undefined : (document.value as Shapes[Shape]);
  }

  complain(where: string, message: string): undefined {
    this.problems.add(`mappings/${where}: ${message}`);
  }
}
