import { isAbsolute, join } from "node:path";
import { describe, expect, test } from "vitest";
import { noFindings } from "../../../src/engine/entry.ts";
import { interpret } from "../../../src/engine/interpreter.ts";
import { formats } from "../../../src/generated/formats.ts";
import { tempDir } from "../../support/files.ts";
import { loadServer, loadWith, manifest, serverSkipped, stdio } from "./packages.ts";

describe("9.1 the data directory", () => {
  test("is absolute and outside the plugin, even under a relative setting", () => {
    const { plugin, root } = loadWith({}, { options: { storage: { dataDir: "state" } } });
    expect(isAbsolute(plugin.dataDirectory)).toBe(true);
    expect(plugin.dataDirectory.startsWith(root)).toBe(false);
  });

  test("stays the same across versions", () => {
    const { home, plugin } = loadWith({ "plugin.json": manifest({ version: "1" }) });
    const updated = loadWith({ "plugin.json": manifest({ version: "2" }) }, { home });
    expect(updated.plugin).toMatchObject({ version: "2", dataDirectory: plugin.dataDirectory });
  });

  test("differs between two installs of one name", () => {
    const options = { storage: { dataDir: tempDir() } };
    expect(loadWith({}, { options }).plugin.dataDirectory).not.toBe(loadWith({}, { options }).plugin.dataDirectory);
  });
});

describe("9.2 expansion", () => {
  const expanded = (text: string, request?) => {
    const { config, plugin } = loadServer(stdio({ args: [text], env: { VALUE: text } }), {}, request);
    const { command, environment } = config("p-tried");
    return { values: [command[1], environment.VALUE], root: plugin.root, data: plugin.dataDirectory };
  };

  test("replaces every occurrence in args and env values, whatever surrounds it", () => {
    const { values, root, data } = expanded(
      "${PLUGIN_ROOT}${PLUGIN_DATA} \\${PLUGIN_ROOT} $${PLUGIN_DATA} ${A:-${PLUGIN_ROOT}}",
    );
    expect(values).toEqual(Array(2).fill(`${root}${data} \\${root} $${data} \${A:-${root}}`));
  });

  test("does not look into the text that it put in", () => {
    const home = join(tempDir(), "${PLUGIN_DATA} ${PLUGIN_ROOT} $& $1");
    const { values, root, data } = expanded("${PLUGIN_ROOT}|${PLUGIN_DATA}", { home });
    expect(root).toBe(join(home, "p"));
    expect(values).toEqual(Array(2).fill(`${root}|${data}`));
  });

  test.each([
    ...["${SET}", "${UNSET}", "${UNSET:-d}", "$SET", "%SET%", "${env:SET}", "{env:SET}", "${user_config.a}", "~"],
    ...["$PLUGIN_ROOT", "${plugin_root}", "${ PLUGIN_ROOT }", "${PLUGIN_ROOT:-x}", "${PLUGIN_ROOT", "${}"],
    ...["${CLAUDE_PLUGIN_ROOT}", "${constructor}", ""],
  ])("leaves %j as it is", (text) => {
    expect(expanded(text, { env: { SET: "value" } }).values).toEqual([text, text]);
  });

  test("leaves env keys as they are", () => {
    const env = { "${PLUGIN_ROOT}": "v" };
    expect(loadServer(stdio({ env })).config("p-tried").environment).toMatchObject(env);
  });
});

describe("9.1 and 9.2 the two reserved names", () => {
  test.each(["PLUGIN_ROOT", "PLUGIN_DATA"])("%s in env makes the server invalid", (name) => {
    expect(loadServer(stdio({ env: { [name]: "x" } })).outcome).toEqual(serverSkipped);
  });

  test.each([
    ["win32", "plugin_root", false],
    ["win32", "Plugin_Data", false],
    ["win32", "PLUGIN_ROOTS", true],
    ["linux", "plugin_root", true],
    ["darwin", "Plugin_Data", true],
  ] as const)("on %s, a server that sets %s is valid: %s", (platform, name, isValid) => {
    const format = formats.find((candidate) => candidate.name === "agent-plugins");
    const entry = { file: "mcp.json", value: stdio({ env: { [name]: "x" } }), line: () => 1, facts: { key: "s" } };
    const mapped = interpret(format.tables.mcp, entry, { format, platform, noun: "server", findings: noFindings() });
    expect(mapped !== undefined).toBe(isValid);
  });
});
