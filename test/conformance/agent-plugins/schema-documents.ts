import fc from "fast-check";
import { schemaId } from "./packages.ts";

// Documents that are valid or nearly so, since wholly random JSON would be refused by any schema.

const anything = fc.jsonValue({ maxDepth: 1 });
const mostly = (usual, rare = anything) => fc.oneof({ weight: 15, arbitrary: usual }, { weight: 1, arbitrary: rare });
const joined = (pieces: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength }).map((parts) => parts.join(""));
const text = mostly(fc.string({ maxLength: 3 }));
const texts = mostly(fc.array(text, { maxLength: 2 }));
const keys = fc.constantFrom("a", "", "type", "PLUGIN_ROOT", "PLUGIN_DATA", "plugin_root", "__proto__", "constructor");
const mapOf = (values) => mostly(fc.dictionary(keys, values, { maxKeys: 2 }));
const identifier = (document) =>
  mostly(
    fc.constant(schemaId(document)),
    fc.constantFrom(schemaId("plugin"), schemaId("mcp"), schemaId(document, "1.1.0"), null),
  );

/** Usually an object with every `required` field and no `foreign` one. */
function object(required, optional = {}, foreign = {}) {
  const fields = { ...required, ...optional };
  const sound = fc.record(fields, { requiredKeys: Object.keys(required) });
  const stray = fc.oneof(
    ...Object.entries({ ...foreign, other: anything }).map(([key, value]) => fc.record({ [key]: value })),
  );
  return mostly(
    sound,
    fc.oneof(
      fc.record(fields, { requiredKeys: [] }),
      fc.tuple(sound, stray).map((parts) => Object.assign({}, ...parts)),
      anything,
    ),
  );
}

const name = mostly(
  joined(["a", "z", "0", "9", "a".repeat(31), "a-b", "a.b", "-", "."], 5),
  joined(["a", "A", "_", " ", "\n", "é", "-", "."], 3),
);

export const manifests = object(
  { $schema: identifier("plugin"), name: mostly(name) },
  {
    version: text,
    description: text,
    homepage: text,
    repository: text,
    license: text,
    author: object({}, { name: text, email: text, url: text }),
    keywords: texts,
    extensions: mapOf(mapOf(anything)),
  },
);

const cwd = mostly(joined(["./", "${PLUGIN_ROOT}", "${PLUGIN_DATA}", "${PLUGIN_", "/", ".", "a", "\n"], 3));
const local = { args: texts, env: mapOf(text), cwd };
const type = (...usual: string[]) =>
  mostly(fc.constantFrom(...usual), fc.constantFrom("stdio", "sse", "streamable-http", "http", null));
const server = fc.oneof(
  object({ type: type("stdio"), command: text }, local, { url: text, headers: mapOf(text) }),
  object({ type: type("streamable-http", "sse"), url: text }, { headers: mapOf(text) }, { command: text, ...local }),
);

export const serverFiles = object({ $schema: identifier("mcp"), mcpServers: mapOf(server) });
