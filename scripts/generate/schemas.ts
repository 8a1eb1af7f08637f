import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { Ajv2020, type SchemaObject } from "ajv/dist/2020.js";
import type { Document } from "../../src/documents/document.ts";
import { parseJson } from "../../src/documents/json.ts";
import { messageOf } from "../../src/engine/errors.ts";
import { asList, isRecord } from "../../src/engine/values.ts";
import type { Validator } from "../../src/engine/violations.ts";
import { mistakesIn } from "./mistakes.ts";

const metaSchema = "https://json-schema.org/draft/2020-12/schema";

/** A schema's fields, each with the fields inside it. `*` stands for any key. */
export type FieldTree = Map<string, FieldTree>;

/** A schema, and the file that its `$ref`s start from. */
type Placed = readonly [schema: Record<string, unknown>, file: string];

/** The files of schemas/, addressed by their path there with an optional `#/$defs/...` fragment. */
export class Schemas {
  readonly problems = new Set<string>();
  private readonly files = new Map<string, SchemaObject>();
  private readonly texts = new Map<string, string>();
  private checker?: Ajv2020;

  constructor(readonly folder: string) {
    const isSchema = new Ajv2020({ allErrors: true, verbose: true }).compile({ $ref: metaSchema });
    for (const listed of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
      if (!listed.endsWith(".schema.json")) continue;
      const name = listed.replaceAll("\\", "/");
      const text = readFileSync(join(folder, name), "utf8");
      this.texts.set(name, text);
      const { document, problem } = parseJson(text);
      if (problem) this.complain(name, problem.line, `${problem.message} ${problem.remedy}`);
      else if (this.isSound(name, document, isSchema)) this.files.set(name, document.value as SchemaObject);
    }
  }

  /** Every file, the faulty ones too. */
  get names(): string[] {
    return [...this.texts.keys()];
  }

  get(reference: string): SchemaObject | undefined {
    const [file = "", fragment = ""] = reference.split("#");
    const keys = fragment.split("/").slice(1);
    return keys.reduce((schema, key) => schema?.[key], this.files.get(file));
  }

  /** When a schema exists and has none, `problems` says why. */
  validatorOf(reference: string): Validator | undefined {
    const [file = ""] = reference.split("#");
    if (!this.get(reference)) return undefined;
    try {
      this.checker ??= this.ajv();
      return this.checker.getSchema(reference);
    } catch (error) {
      // Ajv gives no place, but it quotes the keyword or pattern, or names the reference.
      const message = messageOf(error);
      const [, ...quoted] = /"(.+?)"|: \/(.+)\/u:|reference (\S+)/.exec(message) ?? [];
      const culprit = quoted.find(Boolean) ?? "";
      const lines = this.texts.get(file)?.split("\n") ?? [];
      const line = lines.findIndex((text) => text.includes(JSON.stringify(culprit))) + 1;
      this.complain(file, line || 1, `It cannot be compiled (${message}). Correct or remove that part.`);
      return undefined;
    }
  }

  /** A validator factory that knows every file, with `replacements` standing in for theirs. */
  ajv(replacements: Readonly<Record<string, SchemaObject>> = {}): Ajv2020 {
    // `verbose` hands each error its schema, whose description the engine words the message from.
    const ajv = new Ajv2020({
      allErrors: true,
      verbose: true,
      messages: false,
      strictTypes: false,
      validateSchema: false,
      code: { source: true, esm: true },
    });
    for (const [name, schema] of this.files) ajv.addSchema(replacements[name] ?? schema, name);
    return ajv;
  }

  fieldsOf(references: readonly string[]): FieldTree {
    const tree: FieldTree = new Map();
    for (const reference of references) this.collect(this.get(reference), reference.split("#")[0] ?? "", tree, []);
    return tree;
  }

  /** The properties that a schema of `file` names, itself or through the schemas that it is made of. */
  propertiesOf(schema: unknown, file: string): [key: string, schema: SchemaObject][] {
    return this.partsOf(schema, file, []).flatMap(([part]) => Object.entries(part.properties ?? {}));
  }

  /** The keys that a schema of `file` demands, itself or through the schemas that it is made of. */
  requiredOf(schema: unknown, file: string): string[] {
    return this.partsOf(schema, file, []).flatMap(([part]) => asList(part.required ?? []).map(String));
  }

  /** A schema that recurs is listed down to where it comes again. */
  private collect(schema: unknown, file: string, tree: FieldTree, above: readonly unknown[]): void {
    for (const [part, partFile] of this.partsOf(schema, file, [])) {
      if (above.includes(part)) continue;
      const children = Object.entries(isRecord(part.properties) ? part.properties : {});
      if (part.additionalProperties) children.push(["*", part.additionalProperties]);
      for (const [key, child] of children) {
        const subtree = tree.get(key) ?? new Map();
        tree.set(key, subtree);
        this.collect(child, partFile, subtree, [...above, part]);
      }
    }
  }

  /** A schema, after all those that speak of the same value on its behalf. */
  private partsOf(schema: unknown, file: string, seen: readonly unknown[]): Placed[] {
    if (!isRecord(schema) || seen.includes(schema)) return [];
    const path = [...seen, schema];
    const branches = [schema.allOf, schema.anyOf, schema.then, schema.else].flatMap(asList);
    const [referred = "", fragment = ""] = String(schema.$ref).split("#");
    const target = referred ? posix.join(posix.dirname(file), referred) : file;
    return [
      ...(schema.$ref ? this.partsOf(this.get(`${target}#${fragment}`), target, path) : []),
      ...branches.flatMap((branch) => this.partsOf(branch, file, path)),
      [schema, file],
    ];
  }

  private isSound(name: string, document: Document, isSchema: Validator): boolean {
    const mistakes = mistakesIn(isSchema, document.value);
    for (const { path, message } of mistakes) this.complain(name, document.line(path), message);
    return mistakes.length === 0;
  }

  private complain(name: string, line: number, message: string): void {
    this.problems.add(`schemas/${name}:${line}: ${message}`);
  }
}
