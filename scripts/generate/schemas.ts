import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { Ajv2020, type SchemaObject } from "ajv/dist/2020.js";
import { asList, isRecord } from "../../src/engine/values.ts";

/** A schema's fields, each with the fields inside it. `*` stands for any key. */
export type FieldTree = Map<string, FieldTree>;

/** The files of schemas/, addressed by their path there with an optional `#/$defs/...` fragment. */
export class Schemas {
  private readonly files = new Map<string, SchemaObject>();

  constructor(readonly folder: string) {
    for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
      if (!name.endsWith(".schema.json")) continue;
      this.files.set(name.replaceAll("\\", "/"), JSON.parse(readFileSync(join(folder, name), "utf8")));
    }
  }

  get(reference: string): SchemaObject | undefined {
    const [file = "", fragment = ""] = reference.split("#");
    const keys = fragment.split("/").slice(1);
    return keys.reduce((schema, key) => schema?.[key], this.files.get(file));
  }

  /** A validator factory that knows every file, with `replacements` standing in for theirs. */
  ajv(replacements: Readonly<Record<string, SchemaObject>> = {}): Ajv2020 {
    // `verbose` hands each error its schema, whose description the engine words the message from.
    const ajv = new Ajv2020({
      allErrors: true,
      verbose: true,
      messages: false,
      strictTypes: false,
      code: { source: true, esm: true },
    });
    for (const [name, schema] of this.files) ajv.addSchema(replacements[name] ?? schema, name);
    return ajv;
  }

  fieldsOf(references: readonly string[]): FieldTree {
    const tree: FieldTree = new Map();
    for (const reference of references) this.collect(this.get(reference), reference.split("#")[0] ?? "", tree);
    return tree;
  }

  private collect(schema: unknown, file: string, tree: FieldTree): void {
    if (!isRecord(schema)) return;
    if (typeof schema.$ref === "string") {
      const [path = "", fragment = ""] = schema.$ref.split("#");
      const target = path ? posix.join(posix.dirname(file), path) : file;
      this.collect(this.get(`${target}#${fragment}`), target, tree);
    }
    for (const branch of [schema.allOf, schema.anyOf, schema.then, schema.else].flatMap(asList)) {
      this.collect(branch, file, tree);
    }
    const children = Object.entries(isRecord(schema.properties) ? schema.properties : {});
    if (schema.additionalProperties) children.push(["*", schema.additionalProperties]);
    for (const [key, child] of children) {
      const subtree = tree.get(key) ?? new Map();
      tree.set(key, subtree);
      this.collect(child, file, subtree);
    }
  }
}
