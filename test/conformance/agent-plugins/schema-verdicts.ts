import { http, manifest, mcp, schemaId, stdio } from "./packages.ts";

// Documents with the verdict of the official 1.0.0 schemas. The schemas judge shape alone, so they accept
// some documents that the standard's text refuses, and refuse two kinds that it tells a client to load.

const varied = (make, field: string, values: unknown[]) => values.map((value) => make({ [field]: value }));
const withServer = (server: unknown) => mcp({ s: server });
const sse = (fields = {}) => http({ type: "sse", ...fields });
const texts = ["version", "description", "homepage", "repository", "license"];
const notObjects = [null, true, 1, "text", []];

export const verdicts = {
  plugin: {
    accepted: [
      manifest(),
      ...varied(manifest, "name", ["a", "0", "a-b", "a.b", "a-.b", "a.-.b", "1.2.3", "a".repeat(64)]),
      ...texts.flatMap((field) => varied(manifest, field, ["", "any text"])),
      ...varied(manifest, "author", [{}, { name: "" }, { name: "n", email: "e", url: "u" }]),
      ...varied(manifest, "keywords", [[], [""], ["a", "a"]]),
      ...varied(manifest, "extensions", [{}, { "com.example": {} }, { "": { deep: [null] } }]),
    ],
    refused: [
      ...notObjects,
      {},
      ...varied(manifest, "$schema", [undefined, null, "", schemaId("mcp"), schemaId("plugin", "1.0.1")]),
      ...varied(manifest, "name", [undefined, null, 1, "", "A", "a_b", "a b", "é", "a\n", "a\nb", "a".repeat(65)]),
      ...varied(manifest, "name", ["-", ".", "-a", "a-", ".a", "a.", "a--b", "a..b", "a.-", "a-.", "a.--b"]),
      ...texts.flatMap((field) => varied(manifest, field, [null, 1, [], {}])),
      ...varied(manifest, "author", [...notObjects, { name: 1 }, { email: null }, { url: [] }, { other: "" }]),
      ...varied(manifest, "keywords", [null, "a", {}, [1], ["a", null]]),
      ...varied(manifest, "extensions", [...notObjects, ...notObjects.map((value) => ({ "com.example": value }))]),
      ...["skills", "mcpServers", "Name", "$id", ""].map((field) => manifest({ [field]: {} })),
    ],
  },
  mcp: {
    accepted: [
      mcp({}),
      mcp({ "": stdio(), "a b": http(), type: sse() }),
      ...[
        ...varied(stdio, "command", [" ", "two words", "../up", "/absolute"]),
        ...varied(stdio, "args", [[], ["", "a"]]),
        ...varied(stdio, "env", [{}, { "": "" }, { plugin_root: "x", PLUGIN_ROOTS: "x" }]),
        ...varied(stdio, "cwd", [
          "./",
          "./..",
          "${PLUGIN_ROOT}",
          "${PLUGIN_ROOT}/",
          "${PLUGIN_DATA}",
          "${PLUGIN_DATA}/..",
        ]),
        ...[http, sse].flatMap((remote) => [
          ...varied(remote, "url", ["not a URL", "http://user@example.com/#part"]),
          ...varied(remote, "headers", [{}, { "bad name": "\n" }, { a: "", A: "" }]),
        ]),
      ].map(withServer),
    ],
    refused: [
      ...notObjects,
      {},
      ...[undefined, ...notObjects].map((servers) => mcp(servers)),
      ...[undefined, null, schemaId("plugin"), schemaId("mcp", "2.0.0")].map(($schema) => mcp({}, { $schema })),
      mcp({}, { other: null }),
      mcp({ good: stdio(), bad: {} }),
      ...[
        ...notObjects,
        ...varied(stdio, "type", [undefined, null, "", "STDIO", "sse", ["stdio"]]),
        ...varied(http, "type", [undefined, "http", "ws", "stdio"]),
        ...varied(stdio, "command", [undefined, null, "", ["node"]]),
        ...varied(stdio, "args", [null, "a", {}, [1]]),
        ...varied(stdio, "env", [...notObjects, { A: 1 }, { PLUGIN_ROOT: "x" }, { PLUGIN_DATA: "" }]),
        ...varied(stdio, "cwd", [null, "", ".", "../", "a", "/a", ".\\a", "\n./", "$PLUGIN_ROOT", "${PLUGIN_HOME}"]),
        ...varied(stdio, "cwd", ["${PLUGIN_ROOT}a", "${PLUGIN_DATA}\\a", "${PLUGIN_ROOT}\n", "a/${PLUGIN_ROOT}"]),
        ...[{ url: "u" }, { headers: {} }, { other: null }].map(stdio),
        ...[http, sse].flatMap((remote) => [
          ...varied(remote, "url", [undefined, null, "", 1]),
          ...varied(remote, "headers", [...notObjects, { A: 1 }]),
          ...[{ command: "c" }, { args: [] }, { env: {} }, { cwd: "./" }, { other: null }].map(remote),
        ]),
      ].map(withServer),
    ],
  },
};
