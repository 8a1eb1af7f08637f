// The mistakes that someone new to the mapping language makes, each with the one line that they get for it.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compileFormats } from "../../scripts/generate/compile.ts";
import { MappingReader } from "../../scripts/generate/reader.ts";
import { Schemas } from "../../scripts/generate/schemas.ts";
import { checkout } from "../../scripts/host/checkout.ts";
import { tempDir, writeTree } from "../support/files.ts";

const paths = {
  format: "mappings/acme/1/format.yaml",
  rules: "mappings/acme/1/rules.yaml",
  commands: "mappings/acme/1/commands.yaml",
  dialect: "mappings/acme/1/dialect.yaml",
  schema: "schemas/acme/1/rule.schema.json",
};
const acme = {
  [paths.format]: "title: Acme\npriority: 987\nvariables:\n  plugin-root: [ROOT]\n",
  [paths.commands]: "extends: [prompt, command]\n",
  [paths.rules]: `schema: rule.schema.json
locate: { default: [rules], syntax: markdown }
fields:
  - { from: stem, to: name }
  - { from: body, to: body, expand: [plugin-root] }
  - { from: $.globs, to: globs, convert: { list: commas } }
  - { from: $.always, to: always, convert: flag }
  - { from: $.icon, ignore: It is decoration. }
rules:
  - { id: old, when: { path: $.icon, matches: '^old' }, message: It is old., remedy: Renew it. }
`,
  [paths.dialect]: `replies:
  guard: { reason: $.why }
events:
  start: { at: session-start, payload: { id: $.session }, reads: [guard] }
`,
  [paths.schema]:
    '{\n"type": "object",\n"properties": { "globs": { "type": "string" }, "always": true, "icon": true }\n}',
};

function project(changes = {}) {
  const root = tempDir();
  for (const path of ["mappings/common", "schemas"])
    cpSync(join(checkout, path), join(root, path), { recursive: true });
  writeTree(root, Object.fromEntries(Object.entries({ ...acme, ...changes }).filter(([, text]) => text !== null)));
  return root;
}

let soundSchemas: Schemas;

/** What generation says about the format once `changes` are made. Null removes a file. */
function problemsWith(changes) {
  const root = project(changes);
  soundSchemas ??= new Schemas(join(project(), "schemas"));
  const schemas = paths.schema in changes ? new Schemas(join(root, "schemas")) : soundSchemas;
  const reader = new MappingReader(join(root, "mappings"), schemas);
  compileFormats(reader, schemas);
  return [...schemas.problems, ...reader.problems];
}

const edited = (file, ...edits) => ({
  [paths[file]]: edits.reduce((text, [from, to]) => text.replace(from, () => to), acme[paths[file]]),
});

test("the format that the other tests break is sound", () => {
  expect(problemsWith({})).toEqual([]);
});

// biome-ignore format: one mistake to a line
test.each([
  ["rules", "fields:", "feilds:", '3: `feilds` is not a known key. Did you mean "fields"?'],
  ["rules", "syntax:", "sintax:", '2: `sintax` is not a known key. Did you mean "syntax"?'],
  ["rules", "to: always", "too: always", '7: row always: `too` is not a known key. Did you mean "to"?'],
  ["rules", "convert: flag", "convert: flga", '7: row always: `convert` cannot be `flga`. Did you mean "flag"?'],
  ["rules", "convert: flag", "convert: [text, flga]", '7: row always: An item of `convert` cannot be `flga`. Did you mean "flag"?'],
  ["rules", "convert: flag", "convert: shout", "7: row always: `convert` must be one or a list of text, flag"],
  ["rules", "{ list: commas }", "{ lists: commas }", '6: row globs: `lists` is not a known key. Did you mean "list"?'],
  ["rules", "{ list: commas }", "{ list: comma }", '6: row globs: `list` cannot be `comma`. Did you mean "commas"?'],
  ["rules", "convert: flag", "convert: { lookup: { a: true } }", "7: row always: `miss` is missing. Add it."],
  ["rules", "convert: flag", "convert: { lookup: { On: true }, miss: skip }", "7: row always: Values are looked up in lower case, so `On` never matches. Write `on`."],
  ["rules", "to: globs", "to: glob", '6: row globs: RuleFields has no field glob. Did you mean "globs"?'],
  ["rules", "to: globs", "to: patterns", "6: row globs: RuleFields has no field patterns. Use one of: name, "],
  ["rules", "to: always", "to: globs", "7: row always: acme/rules/globs writes globs too. List both"],
  ["rules", "[plugin-root]", "[plugin_root]", '5: row body: An item of `expand` cannot be `plugin_root`. Did you mean "plugin-root"?'],
  ["rules", "from: stem", "from: stam", '4: row stam: `from` cannot be `stam`. Did you mean "stem"?'],
  ["rules", "from: $.globs", "from: globs", "6: row globs: `from` must be a path such as $.a.b"],
  ["rules", "from: $.globs", "from: $.glob", '6: row glob: The schema has no $.glob. Did you mean "$.globs"?'],
  ["rules", "\nrules:", "\n  - { from: $.weight, ignore: No. }\nrules:", "9: row weight: The schema has no $.weight. Add the field to schemas/acme/1/rule.schema.json"],
  ["rules", /.*\$\.icon, ignore.*\n/, "", "3: The field $.icon of schemas/acme/1/rule.schema.json has no row. Add { from: $.icon } with"],
  ["rules", /.*from: stem.*\n/, "", "3: Nothing writes name, which RuleFields requires. Add a row with `to: name`"],
  ["rules", ", syntax: markdown", "", "2: Nothing says how its entries are written. Add `locate.syntax`"],
  ["rules", "from: stem", "from: key", "2: A row reads `key`, but nothing says where the map is. Add `locate.entries`"],
  ["commands", "\n", "\nfields: [{ from: $.allowed-tools, to: allowedTools }]", "2: row allowed-tools: allowedTools holds OpenCode's tools, not the vendor's. Add `bridge: tool-rules`."],
  ["commands", "\n", "\nfields: [{ from: $.disable-model-invocation, to: manualOnly }]", "2: row disable-model-invocation: manualOnly restricts, and dropping a bad value would lift that. Add `invalid: reject`."],
  ["commands", "\n", "\nfields: [{ id: alias, from: stem, to: alias }]", "2: The field $.name of schemas/common/prompt.schema.json has no row."],
  ["rules", ", ignore: It is decoration.", "", "8: row icon: Give it exactly one of `to`, `ignore` and `reject`."],
  ["rules", "decoration.", "decoration", "8: row icon: `ignore` must be a sentence that ends in a full stop."],
  ["rules", "It is decoration.", "It is, alas, decoration.", "8: row icon: A comma cuts this text short. Put it in quotes."],
  ["rules", "ignore: It is decoration.", "reject: entry, message: No.", "8: row icon: `remedy` is missing. Add it."],
  ["rules", "matches:", "match:", '10: rule old: `match` is not a known key. Did you mean "matches"?'],
  ["rules", "^old", "(old", "10: rule old: `matches` is no regular expression (Unterminated group). Correct it"],
  ["rules", "convert: flag", "convert: { replace: '[', with: x }", "7: row always: `replace` is no regular expression"],
  ["rules", "rule.schema", "rules.schema", '1: There is no schemas/acme/1/rules.schema.json. Did you mean "rule.schema.json"?'],
  ["rules", "schema.json", "schema.json#/$defs/rule", "1: schemas/acme/1/rule.schema.json has no #/$defs/rule."],
  ["rules", "  - { from: body", "\t- { from: body", "5: "],
  ["commands", "command]", "commands]", '1: There is no mappings/common/commands.yaml. Did you mean "command"?'],
  ["commands", "[prompt, command]", "prompt", "1: `extends` must be a list. Correct it."],
  ["format", "plugin-root", "pluginroot", '4: `pluginroot` is not a known key. Did you mean "plugin-root"?'],
  ["format", "priority: 987\n", "", "1: `priority` is missing. Add it."],
  ["format", "variables:", "manifest: { paths: [a.json] }\nvariables:", "3: No table reads this manifest. Add manifest.yaml"],
  ["dialect", "$.session", "$.sesion", '4: event start: $.sesion is no fact. Did you mean "$.session"?'],
  ["dialect", "session-start", "session_start", '4: event start: `at` cannot be `session_start`. Did you mean "session-start"?'],
  ["dialect", "[guard]", "[gaurd]", '4: event start: `replies` has no `gaurd`. Did you mean "guard"?'],
  ["dialect", "reason:", "reasons:", '2: A verdict has no `reasons`. Did you mean "reason"?'],
  ["dialect", "replies:", "extends: dialects\nreplies:", '1: There is no mappings/common/dialects.yaml. Did you mean "dialect"?'],
  ["schema", '"object",', '"object"', "3: "],
  ["schema", '"string"', '"strin"', '3: `type` cannot be `strin`. Did you mean "string"?'],
  ["schema", '"type": "string"', '"tpye": "string"', '3: It cannot be compiled (strict mode: unknown keyword: "tpye").'],
  ["schema", '"type": "string"', '"pattern": "("', "3: It cannot be compiled (Invalid regular expression"],
  ["schema", '"type": "string"', '"$ref": "#/$defs/no"', "3: It cannot be compiled (can't resolve reference #/$defs/no"],
])("mistake %#, in %s", (file, from, to, problem) => {
  expect(problemsWith(edited(file, [from, to]))).toEqual([expect.stringContaining(`${paths[file]}:${problem}`)]);
});

// biome-ignore format: one mistake to a line
test.each([
  [{ [paths.format]: null }, "acme/1/format.yaml: There is no such file. Add it"],
  [{ "mappings/acme/1/agent.yaml": "" }, 'acme/1/agent.yaml: No kind of table has this name. Did you mean "agents.yaml"?'],
  [{ "mappings/acme/1/mcp.yml": "" }, 'acme/1/mcp.yml: No kind of table has this name. Did you mean "mcp.yaml"?'],
  [{ "mappings/acme/format.yaml": "" }, "acme/format.yaml: A format's files belong in mappings/<format>/<version>/."],
  [{ "mappings/zed/1/format.yaml": "title: Z\npriority: 987" }, "zed/1/format.yaml:2: The format acme has the priority 987 too."],
])("a file out of place: %j", (changes, problem) => {
  expect(problemsWith(changes)).toEqual([expect.stringContaining(`mappings/${problem}`)]);
});

test("a row that breaks the grammar hides no fault in another", () => {
  const changes = edited("rules", ["convert: flag", "convert: flga"], ["to: globs", "to: glob"], ["^old", "("]);
  expect(
    problemsWith(changes)
      .map((problem) => problem.split(":")[1])
      .sort(),
  ).toEqual(["10", "6", "7"]);
});

test("a fault in an inherited row is listed once, with a table that inherits it", () => {
  const table = "extends: [prompt, agent]";
  const problems = problemsWith({ "mappings/acme/1/agents.yaml": table, "mappings/acme/2/agents.yaml": table });
  expect(problems.filter((problem) => problem.includes("row alias"))).toEqual([
    expect.stringMatching(/^mappings\/common\/prompt.yaml.* Inherited by mappings\/acme\/2\/agents.yaml: AgentFields/),
  ]);
});

test("a schema may refer to itself", () => {
  const self = { $ref: "#" };
  const properties = { globs: true, always: { anyOf: [{ type: "boolean" }, self] }, icon: self };
  expect(problemsWith({ [paths.schema]: { type: "object", properties } })).toEqual([]);
});
