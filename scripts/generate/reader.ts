import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Document } from "../../src/documents/document.ts";
import { parseYaml } from "../../src/documents/yaml.ts";
import { fieldName } from "../../src/engine/select.ts";
import { asList, isRecord, type KeyPath } from "../../src/engine/values.ts";
import type { AuthoringFile } from "../../src/generated/authoring.ts";
import type { DialectFile } from "../../src/generated/dialect.ts";
import type { FormatFile, InstalledFile, Row, TableFile, ToolsFile } from "../../src/generated/mapping.ts";
import { choose, type Mistake, mistakesIn, mistakesInPart } from "./mistakes.ts";
import type { Schemas } from "./schemas.ts";

interface Shapes {
  AuthoringFile: AuthoringFile;
  DialectFile: DialectFile;
  FormatFile: FormatFile;
  InstalledFile: InstalledFile;
  TableFile: TableFile;
  ToolsFile: ToolsFile;
}

/** A fault in a part of a mapping file, or in something that was compiled from one. */
export type Problem = readonly [part: object, path: KeyPath, message: string];

interface Origin {
  readonly file: string;
  readonly document: Document;
  readonly path: KeyPath;
  /** The row, rule or event that it lies in. */
  readonly label?: string;
}

export const common = "common";

const labels: Readonly<Record<string, string>> = { fields: "row", rules: "rule", events: "event" };

const ownGrammars: Partial<Record<keyof Shapes, string>> = {
  AuthoringFile: "authoring.schema.json",
  DialectFile: "dialect.schema.json",
};

/** Reads the files of mappings/ and gathers every fault, so that one run shows them all. */
export class MappingReader {
  readonly problems = new Set<string>();
  private readonly origins = new WeakMap<object, Origin>();
  private readonly salvaged = new WeakSet<object>();
  private readonly heirs = new Map<string, string>();

  constructor(
    private readonly folder: string,
    private readonly schemas: Schemas,
  ) {}

  list(path = ""): string[] {
    return readdirSync(join(this.folder, path))
      .filter((name) => !name.startsWith("."))
      .sort();
  }

  has(path: string): boolean {
    return existsSync(join(this.folder, path));
  }

  isFolder(path: string): boolean {
    return statSync(join(this.folder, path)).isDirectory();
  }

  /** A file whose only faults are in rows and rules comes without those, so that the rest is still checked. */
  read<Shape extends keyof Shapes>(file: string, shape: Shape): Shapes[Shape] | undefined {
    if (!this.has(file)) return this.complain(file, "There is no such file. Add it, as docs/adding-a-format.md shows.");
    const { document, problem } = parseYaml(readFileSync(join(this.folder, file), "utf8"));
    if (problem) return this.complain(`${file}:${problem.line}`, `${problem.message} ${problem.remedy}`);

    const { value } = document;
    const grammar = ownGrammars[shape] ?? "mapping.schema.json";
    const $ref = ownGrammars[shape] ?? `${grammar}#/$defs/${shape}`;
    const keysOf = (schema: unknown): string[] => this.schemas.propertiesOf(schema, grammar).map(([key]) => key);
    const validator = this.schemas.validatorOf($ref);
    if (!validator) return undefined;

    const top = { file, document, path: [] };
    this.survey(value, top);
    const mistakes = mistakesIn(validator, value, keysOf);
    for (const { path, message } of mistakes) this.complainAt(this.originAt(value, path) ?? top, path, message);
    return mistakes.length === 0 || this.salvage(value, mistakes) ? (value as Shapes[Shape]) : undefined;
  }

  /** The file of mappings/common/ that `child` names in `extends`. */
  readParent<Shape extends "TableFile" | "DialectFile">(
    child: object,
    name: string,
    shape: Shape,
  ): Shapes[Shape] | undefined {
    const isDialect = (file: string): boolean => file.includes("dialect");
    const names = this.list(common)
      .filter((file) => file !== "tools.yaml" && isDialect(file) === (shape === "DialectFile"))
      .map((file) => file.replace(/\.yaml$/, ""));
    if (!this.has(`${common}/${name}.yaml`)) {
      this.report([[child, ["extends"], `There is no mappings/${common}/${name}.yaml. ${choose(name, names)}`]]);
      return undefined;
    }
    const parent = this.read(`${common}/${name}.yaml`, shape);
    if (parent?.extends) this.report([[parent, ["extends"], "Inheritance is one level deep. Remove `extends`."]]);
    return parent;
  }

  /** False when `read` left faulty rows out of it. */
  isWhole(content: object): boolean {
    return !this.salvaged.has(content);
  }

  /** Lets faults in `compiled` point at what it was made from. */
  derive<Compiled extends object>(compiled: Compiled, written: object | undefined): Compiled {
    const origin = written && this.origins.get(written);
    if (origin) this.origins.set(compiled, origin);
    return compiled;
  }

  /** `heir` is the file being compiled. A fault in what it inherits may be its own, so the first heir is named. */
  report(problems: readonly Problem[], heir?: string): void {
    for (const [part, path, message] of problems) {
      const origin = this.origins.get(part);
      if (!origin) throw new Error(`A problem has no place in a mapping file: ${message}`);
      const fault = [origin.file, ...origin.path, message].join();
      if (heir && heir !== origin.file && !this.heirs.has(fault)) this.heirs.set(fault, heir);
      const note = this.heirs.has(fault) ? `Inherited by mappings/${this.heirs.get(fault)}: ` : "";
      this.complainAt(origin, [...origin.path, ...path], note + message);
    }
  }

  complain(where: string, message: string): undefined {
    this.problems.add(`mappings/${where}: ${message}`);
  }

  private complainAt({ file, document, label }: Origin, path: KeyPath, message: string): void {
    this.complain(`${file}:${document.line(path)}`, label ? `${label}: ${message}` : message);
  }

  /** Notes where each part of a file stands, and checks it. */
  private survey(part: unknown, origin: Origin): void {
    if (typeof part !== "object" || part === null || this.origins.has(part)) return;
    this.origins.set(part, origin);
    if (isRecord(part)) this.report(mistakesInPart(part).map(({ path, message }) => [part, path, message]));
    const noun = labels[origin.path.at(-1) ?? ""];
    for (const [key, item] of Object.entries(part)) {
      const name = Array.isArray(part) ? isRecord(item) && localId(item) : key;
      const label = origin.label ?? (noun && name ? `${noun} ${name}` : undefined);
      this.survey(item, { ...origin, path: [...origin.path, key], label });
    }
  }

  /** The origin of the innermost part on a path. */
  private originAt(part: unknown, [key, ...rest]: KeyPath): Origin | undefined {
    if (typeof part !== "object" || part === null) return undefined;
    return (key === undefined ? undefined : this.originAt(Reflect.get(part, key), rest)) ?? this.origins.get(part);
  }

  private salvage(content: unknown, mistakes: readonly Mistake[]): boolean {
    const lists = ["fields", "rules"];
    if (!isRecord(content) || !mistakes.every(({ path }) => path.length > 1 && lists.includes(String(path[0])))) {
      return false;
    }
    for (const list of lists.filter((name) => name in content)) {
      const faulty = mistakes.filter(({ path }) => path[0] === list).map(({ path }) => Number(path[1]));
      content[list] = asList(content[list]).filter((_, index) => !faulty.includes(index));
    }
    this.salvaged.add(content);
    return true;
  }
}

/** What a row is called within its table. */
export function localId({ id, from }: Partial<Record<keyof Row, unknown>>): string {
  return String(id ?? fieldName(String(asList(from)[0] ?? "")));
}
