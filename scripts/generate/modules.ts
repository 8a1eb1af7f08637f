import type { Ajv2020, SchemaObject } from "ajv/dist/2020.js";
import standaloneCode from "ajv/dist/standalone/index.js";
import { compile } from "json-schema-to-typescript";
import type { AuthoringFiles } from "./authoring.ts";
import { allSheetsOf, type DocumentedFormat } from "./compile.ts";
import type { Schemas } from "./schemas.ts";

const banner = "// Generated from schemas/ and mappings/ by `npm run generate`.\n";

/** Schemas by the key that code knows their validator by. */
type References = ReadonlyMap<string, string>;

const packageSchemas: References = new Map(
  ["FolderName", "Receipt", "FileList", "Lockfile", "Journal", "Marketplace"].map((name) => [
    name,
    `packages.schema.json#/$defs/${name}`,
  ]),
)
  .set("Consent", "consent.schema.json")
  .set("Ledger", "ledger.schema.json");

/** The files of src/generated/, by name. */
export async function generatedModules(
  formats: readonly DocumentedFormat[],
  authoring: AuthoringFiles,
  schemas: Schemas,
  edition: string,
): Promise<Map<string, string>> {
  const names = [...new Set(formats.map(({ name }) => name))];
  const settings = structuredClone(schemas.get("settings.schema.json") ?? {});
  settings.$defs.FormatName = { enum: names };
  // JSON is read several times faster than the same value as code.
  const tables = `JSON.parse(${JSON.stringify(JSON.stringify(formats.map(({ differences: _, ...format }) => format)))})`;

  const modules = new Map([
    ["settings.schema.json", `${JSON.stringify(settings, null, 2)}\n`],
    ["edition.ts", `${banner}export const edition: string = "${edition}";\n`],
    ["format-names.ts", `${banner}export const formatNames: readonly string[] = ${JSON.stringify(names)};\n`],
    [
      "formats.ts",
      `${banner}import type { Format } from "../engine/mapping.ts";\nexport const formats: readonly Format[] = ${tables};\n`,
    ],
    [
      "authoring-files.ts",
      `${banner}import type { AuthoringFile } from "./authoring.ts";\nexport const authoringFiles: Readonly<Record<string, AuthoringFile>> = ${JSON.stringify(authoring)};\n`,
    ],
    ...validatorModule("validators", loaderSchemas(formats), schemas.ajv({ "settings.schema.json": settings })),
    // Apart, so that a command that only reads receipts starts without the formats' validators.
    ...validatorModule("package-validators", packageSchemas, schemas.ajv()),
  ]);
  for (const name of ["authoring", "catalog", "consent", "dialect", "ledger", "mapping", "packages", "settings"]) {
    const options = {
      cwd: schemas.folder,
      additionalProperties: false,
      unreachableDefinitions: true,
      format: false,
      bannerComment: banner,
    };
    const schema = schemas.get(`${name}.schema.json`) ?? {};
    modules.set(`${name}.ts`, await compile(name === "mapping" ? withBareReferences(schema) : schema, name, options));
  }
  return modules;
}

/** A description beside a `$ref` is for editors. In a type it would put a copy in place of the definition's name. */
function withBareReferences(schema: SchemaObject): SchemaObject {
  return JSON.parse(JSON.stringify(schema), (_, value) => (value?.$ref ? { $ref: value.$ref } : value));
}

function loaderSchemas(formats: readonly DocumentedFormat[]): References {
  const references = new Map([
    ["Settings", "settings.schema.json"],
    ["Verdict", "dialect.schema.json#/$defs/Verdict"],
  ]);
  for (const sheet of formats.flatMap(allSheetsOf)) {
    references.set(sheet.target, `catalog.schema.json#/$defs/${sheet.target}`);
    for (const schema of sheet.schemas) references.set(schema, schema);
  }
  return references;
}

function validatorModule(name: string, references: References, ajv: Ajv2020): [file: string, text: string][] {
  const known = [...references.keys()].map((key) => JSON.stringify(key)).join(" | ");
  const type = `Readonly<Record<string, Validator> & Record<${known}, Validator>>`;
  return [
    [`${name}.js`, banner + validatorCode(references, ajv)],
    [
      `${name}.d.ts`,
      `${banner}import type { Validator } from "../engine/violations.ts";\nexport const validators: ${type};\n`,
    ],
  ];
}

/** Validators compiled ahead of time, which spares each start the cost of Ajv's compiler. */
function validatorCode(references: References, ajv: Ajv2020): string {
  const exported = [...references].map(([key, reference], index) => ({ key, reference, name: `validator${index}` }));
  const code = standaloneCode(ajv, Object.fromEntries(exported.map(({ name, reference }) => [name, reference])));

  // Ajv requires its helpers even in an ES module.
  const helpers = new Set<string>();
  const body = code.replace(/require\("ajv\/dist\/runtime\/(\w+)"\)\.default/g, (_, helper: string) => {
    helpers.add(helper);
    return `(${helper}.default ?? ${helper})`;
  });
  const imports = [...helpers].map((helper) => `import ${helper} from "ajv/dist/runtime/${helper}.js";\n`);
  const table = exported.map(({ key, name }) => `${JSON.stringify(key)}: ${name}`);
  return `${imports.join("")}${body}\nexport const validators = { ${table.join(", ")} };\n`;
}
