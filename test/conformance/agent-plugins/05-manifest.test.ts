import { describe, expect, test } from "vitest";
import { fifo, folder } from "../loading.ts";
import { http, intact, loadManifest, loadWith, manifest, rejected, schemaId, skill } from "./packages.ts";

const otherFields = { name: "other", version: "9", description: "Other." };
const vendorManifest = { ".claude-plugin/plugin.json": otherFields };
const listing = { ".claude-plugin/marketplace.json": { name: "m", plugins: [{ ...otherFields, source: "./" }] } };

describe("5.1 the root plugin.json is the manifest", () => {
  test("it names the plugin, whatever the folder is called", () => {
    const { plugin, outcome } = loadManifest({ name: "named" });
    expect(plugin).toMatchObject({ name: "named", format: "agent-plugins" });
    expect(outcome).toEqual({ ...intact, skills: ["named:good"], servers: ["named-good"] });
  });

  test.each([
    ["another manifest", vendorManifest],
    ["a marketplace entry", listing],
  ])("%s neither overrides nor fills in its fields", (_, files) => {
    const { name, format, version, description } = loadWith(files).plugin;
    expect({ name, format, version, description }).toEqual({ name: "p", format: "agent-plugins" });
  });

  test.each([
    ["a folder", folder],
    ["a pipe", fifo],
  ])("%s of that name gives no portable plugin", (_, make) => {
    const { ids } = loadWith({ "plugin.json": make });
    expect(ids("mcp")).toEqual([]);
  });
});

describe("5.2 the manifest object", () => {
  const text = JSON.stringify(manifest());

  test.each([
    ["empty", ""],
    ["cut short", text.slice(0, -1)],
    ["with a trailing comma", text.replace(/}$/, ",}")],
    ["with a comment", `// note\n${text}`],
    ["followed by more", `${text}{}`],
    ["YAML", `$schema: ${schemaId("plugin")}\nname: p\n`],
    ["a list", `[${text}]`],
    ["a string", '"p"'],
    ["null", "null"],
  ])("must be a JSON object, not %s", (_, content) => {
    expect(loadWith({ "plugin.json": content }).outcome).toEqual(rejected);
  });

  test("all ten fields load without remark", () => {
    const { outcome, diagnostics } = loadManifest({
      version: "1.0.0",
      description: "Words.",
      author: { name: "A", email: "a@example.com", url: "https://example.com" },
      homepage: "https://example.com",
      repository: "https://example.com/p.git",
      license: "MIT",
      keywords: ["one"],
      extensions: {},
    });
    expect(outcome).toEqual(intact);
    expect(diagnostics).toEqual([]);
  });

  test.each(["colour", "Name", "displayName", "constructor", "__proto__", "*", "a.b", "$id"])(
    "the unknown field %s is reported and the plugin loads",
    (key) => {
      const { outcome, warnings, messages } = loadManifest({ [key]: "x" });
      expect(outcome).toEqual(intact);
      expect(warnings).toEqual(["plugin.json"]);
      expect(messages).toContain(key);
    },
  );

  test("each of many unknown fields is reported, null ones too", () => {
    const keys = [..."abcdefghijkl"].map((letter) => `extra-${letter}`);
    const { messages } = loadManifest(Object.fromEntries(keys.map((key) => [key, null])));
    expect(keys.filter((key) => !messages.includes(key))).toEqual([]);
  });

  test("unknown fields mean nothing, even those that a vendor defines", () => {
    const { outcome, ids } = loadWith({
      "plugin.json": manifest({ defaultEnabled: false, dependencies: ["absent"], commands: "./commands" }),
      "commands/c.md": "Body.",
    });
    expect(outcome).toEqual(intact);
    expect(ids("commands")).toEqual([]);
  });

  test("an unknown field does not excuse a violation", () => {
    expect(loadManifest({ colour: "red", extensions: 1, version: 1 }).outcome).toEqual(rejected);
  });

  test.each([
    ["a bad field", manifest({ version: 1 })],
    ["a later version", manifest({ $schema: schemaId("plugin", "2.0.0") })],
    ["a trailing comma", text.replace(/}$/, ",}")],
  ])("after %s, no other manifest brings components in", (_, content) => {
    const { outcome, ids } = loadWith({
      ...vendorManifest,
      "plugin.json": content,
      "commands/c.md": "Body.",
      ".mcp.json": { remote: http() },
    });
    expect(outcome).toEqual(rejected);
    expect(ids("commands")).toEqual([]);
  });

  test("nor does a marketplace entry", () => {
    expect(loadWith({ ...listing, "plugin.json": manifest({ version: 1 }) }).outcome).toEqual(rejected);
  });

  test("a rejected plugin's components are not even read", () => {
    const files = { "plugin.json": manifest({ version: 1 }), "mcp.json": "{", "skills/bad/SKILL.md": skill("Bad") };
    expect(loadWith(files).outcome).toEqual(rejected);
  });

  test.each([
    schemaId("mcp"),
    `${schemaId("plugin")}#`,
    `${schemaId("plugin")} `,
    schemaId("plugin").replace("https", "http"),
    schemaId("plugin").replace("//", "//www."),
    schemaId("plugin", "latest"),
    "./plugin.schema.json",
  ])("$schema must be the canonical identifier, not %j", ($schema) => {
    expect(loadManifest({ $schema }).outcome).toEqual(rejected);
  });

  test.each(["0.9.0", "1.0.1", "1.1.0", "2.0.0"])("version %s is rejected as unsupported", (version) => {
    const { outcome, messages } = loadManifest({ $schema: schemaId("plugin", version) });
    expect(outcome).toEqual(rejected);
    expect(messages).toMatch(/version/);
  });
});

describe.each(["$schema", "name"])("5.3 the required field %s", (field) => {
  test.each([[undefined], [null], [""], [1], [true], [["p"]], [{}]])(
    "cannot be %j, and the report names it",
    (value) => {
      const { outcome, messages } = loadManifest({ [field]: value });
      expect(outcome).toEqual(rejected);
      expect(messages).toContain(field);
    },
  );
});

describe("5.4 metadata", () => {
  const strings = ["version", "description", "homepage", "repository", "license"];

  test.each([
    ...strings.flatMap((field) => [1, null, ["x"], {}].map((value) => ({ [field]: value }))),
    ...["x", null, [1], [null], {}].map((keywords) => ({ keywords })),
    ...["A", null, [], { name: 1 }, { email: null }, { url: {} }, { handle: "a" }].map((author) => ({ author })),
  ])("%j is fatal", (fields) => {
    expect(loadManifest(fields).outcome).toEqual(rejected);
  });

  test.each([
    ...strings.flatMap((field) => ["", "any old text"].map((value) => ({ [field]: value }))),
    ...[{}, { email: "nobody", url: "nowhere" }].map((author) => ({ author })),
    ...[[], ["", "twice", "twice"]].map((keywords) => ({ keywords })),
  ])("%j is judged by its type alone", (fields) => {
    expect(loadManifest(fields).outcome).toEqual(intact);
  });
});

describe("5.5 the name", () => {
  test.each(["a", "7", "a-b", "a.b", "a.-b", "a-.-b", "constructor", "a".repeat(64)])("may be %s", (name) => {
    expect(loadManifest({ name }).plugin).toMatchObject({ name, status: "ready" });
  });

  test.each([
    "a".repeat(65),
    "A",
    "a_b",
    "a b",
    "a/b",
    "a:b",
    "é",
    "-a",
    "a-",
    ".a",
    "a.",
    "a--b",
    "a..b",
    "a\n",
    " a",
  ])("may not be %j", (name) => {
    expect(loadManifest({ name }).outcome).toEqual(rejected);
  });
});
