import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { symlink, writeTree } from "../../support/files.ts";
import { folder } from "../loading.ts";
import {
  http,
  intact,
  loadServer,
  loadWith,
  manifest,
  mcp,
  schemaId,
  serverAccepted,
  serverSkipped,
  stdio,
  withoutServers,
} from "./packages.ts";

const good = { good: stdio() };

describe("7.2.1 and 7.2.2 (1) servers come from mcp.json alone", () => {
  test.each([
    ["inline in the manifest", { "plugin.json": manifest({ mcpServers: good }) }],
    ["in .mcp.json", { ".mcp.json": mcp(good) }],
    ["in a subfolder", { "mcp/mcp.json": mcp(good) }],
    ["in another format's files", { ".claude-plugin/plugin.json": { name: "p" }, ".mcp.json": good }],
  ])("not %s", (_, files) => {
    expect(loadWith({ "mcp.json": undefined, ...files }).outcome).toMatchObject({ servers: [], errors: [] });
  });
});

describe("7.2.1, 7.2.2 (2) and 10.1 a fault at the top of mcp.json costs the servers, and only them", () => {
  test.each([
    ["no content", ""],
    ["a trailing comma", JSON.stringify(mcp(good)).replace(/}$/, ",}")],
    ["a comment", `// note\n${JSON.stringify(mcp(good))}`],
    ["a list", [mcp(good)]],
    ["null", "null"],
    ["a bare map of servers", good],
    ["no $schema", { mcpServers: good }],
    ["the manifest's $schema", mcp(good, { $schema: schemaId("plugin") })],
    ["a version other than the manifest's", mcp(good, { $schema: schemaId("mcp", "1.0.1") })],
    ["no mcpServers", mcp(undefined)],
    ["null as mcpServers", mcp(null)],
    ["a list as mcpServers", mcp([stdio()])],
    ["a path as mcpServers", mcp("./servers.json")],
    ["another field", mcp(good, { inputs: [] })],
    ["another field that is null", mcp(good, { inputs: null })],
  ])("%s", (_, content) => {
    expect(loadWith({ "mcp.json": content }).outcome).toEqual(withoutServers);
  });

  test("having no servers is no fault", () => {
    expect(loadWith({ "mcp.json": mcp({}) }).outcome).toEqual({ ...intact, servers: [] });
  });

  test.each(["*", "type", "command", "mcpServers", "$schema", "__proto__", "a b", "é"])(
    "nor is a server named %s",
    (name) => {
      const { outcome } = loadWith({ "mcp.json": mcp({ [name]: stdio(), ...good }) });
      expect(outcome.servers).toHaveLength(2);
      expect(outcome.errors).toEqual([]);
    },
  );
});

describe("7.2.1 and 7.2.2 (3) an entry that fits no variant is skipped alone", () => {
  test.each(
    [
      ...[null, "node", 1, [], {}],
      ...[undefined, null, "", "STDIO", "local"].map((type) => stdio({ type })),
      ...[undefined, "http", "ws"].map((type) => http({ type })),
      ...[undefined, null, "", ["node"]].map((command) => stdio({ command })),
      ...[null, "a", [1], [null], {}].map((args) => stdio({ args })),
      ...[null, [], { A: 1 }, { A: null }].map((env) => stdio({ env })),
      ...[undefined, null, "", 1].map((url) => http({ url })),
      ...[null, [], { A: 1 }].map((headers) => http({ headers })),
      ...[{ url: "https://example.com" }, { headers: {} }, { disabled: false }, { description: null }].map(stdio),
      ...[{ command: "node" }, { args: [] }, { env: {} }, { cwd: "./" }, { oauth: {} }].map(http),
    ].map((entry) => [entry]),
  )("%j", (entry) => {
    expect(loadServer(entry).outcome).toEqual(serverSkipped);
  });
});

describe("7.2.1 command is one token", () => {
  test.each([
    "node server.js",
    "node\tx",
    "a && b",
    "/bin/sh",
    "C:\\tools\\run.exe",
    ".\\run",
    "~/run",
    "${PLUGIN_ROOT}/run",
  ])("%j is neither a bare name nor a ./ path", (command) => {
    expect(loadServer(stdio({ command }), { run: "" }).outcome).toEqual(serverSkipped);
  });

  test("a bare name is left to the platform's search, even beside a file of that name", () => {
    expect(loadServer(stdio(), { node: "" }).config("p-tried").command).toEqual(["node"]);
  });

  test.each(["my tools/run it", "${PLUGIN_DATA}/run"])("./%s is a literal path from the root, not from cwd", (path) => {
    const { config, root } = loadServer(stdio({ command: `./${path}`, cwd: "./work" }), { [path]: "", work: folder });
    expect(config("p-tried").command).toEqual([join(root, path)]);
  });
});

describe("7.2.1 cwd", () => {
  test.each([
    [undefined, "root", ""],
    ["./", "root", ""],
    ["./work", "root", "work"],
    ["${PLUGIN_ROOT}", "root", ""],
    ["${PLUGIN_ROOT}/work", "root", "work"],
    ["${PLUGIN_DATA}", "dataDirectory", ""],
    ["${PLUGIN_DATA}/a/../cache", "dataDirectory", "cache"],
  ])("%s resolves in %s", (cwd, base, path) => {
    const { config, plugin } = loadServer(stdio({ cwd }), { work: folder });
    expect(config("p-tried").cwd).toBe(join(plugin[base], path));
  });

  test.each(["", "work", "..", "/tmp", "~", "${HOME}", "$PLUGIN_ROOT", "${PLUGIN_ROOT}work", "${PLUGIN_DATA}2"])(
    "%j has none of the three forms",
    (cwd) => {
      expect(loadServer(stdio({ cwd }), { work: folder }).outcome).toEqual(serverSkipped);
    },
  );

  test.each(["./work/../..", "${PLUGIN_ROOT}/..", "${PLUGIN_DATA}/..", "${PLUGIN_DATA}/../other"])(
    "%s escapes",
    (cwd) => {
      expect(loadServer(stdio({ cwd }), { work: folder }).outcome).toEqual(serverSkipped);
    },
  );

  test("each form is bound to its own folder, links included", () => {
    const { home, root, plugin } = loadWith({});
    writeTree(plugin.dataDirectory, { root: symlink(root) });
    writeTree(root, { data: symlink(plugin.dataDirectory) });
    for (const cwd of ["${PLUGIN_DATA}/root", "${PLUGIN_ROOT}/data", "./data"]) {
      expect(loadServer(stdio({ cwd }), {}, { home }).outcome, cwd).toEqual(serverSkipped);
    }
  });
});

describe("7.2.1 url", () => {
  test.each([
    "https://example.com",
    "https://example.com:8443/a@b?to=c@d%23e",
    "HTTPS://EXAMPLE.COM/mcp",
    "http://localhost:3000/mcp",
    "http://127.0.0.1/mcp",
    "http://127.200.3.4/mcp",
    "http://[::1]:3000/mcp",
    "http://[0:0:0:0:0:0:0:1]/mcp",
  ])("may be %s", (url) => {
    expect(loadServer(http({ url })).outcome).toEqual(serverAccepted);
  });

  test.each([
    ...["/mcp", "//example.com/mcp", "example.com/mcp", "https://", "https:example.com", "https:///mcp"],
    ...["ftp://example.com", "wss://example.com", "file:///mcp", "${URL}"],
    ...[
      "https://user@example.com",
      "https://user:word@example.com",
      "https://:word@example.com",
      "https://@example.com",
    ],
    ...["https://example.com/#part", "https://example.com/#"],
    ...["http://example.com", "http://192.0.2.1", "http://0.0.0.0", "http://[::]", "http://128.0.0.1"],
    ...["http://localhost.example.com", "http://app.localhost", "http://localhost.", "http://127.0.0.1.example.com"],
  ])("may not be %s", (url) => {
    expect(loadServer(http({ url })).outcome).toEqual(serverSkipped);
  });
});

describe("7.2.1 headers", () => {
  test.each([
    ...["", "A B", "A:", "É", "A\n", "${NAME}"].map((name) => ({ [name]: "v" })),
    ...["a\r\nB: c", "a\nb", "a\0", "a\x7f", "🙂"].map((value) => ({ A: value })),
    { "X-Team": "a", "x-team": "a" },
  ])("%j is invalid", (headers) => {
    expect(loadServer(http({ headers })).outcome).toEqual(serverSkipped);
  });

  test.each([{}, { A: "" }, { A: "a\tb c" }, { "!#$%&'*+-.^_`|~": "v" }, { "*": "v", B: "w" }])(
    "%j is valid",
    (headers) => {
      const { outcome, config } = loadServer(http({ headers }));
      expect(outcome).toEqual(serverAccepted);
      expect(config("p-tried").headers ?? {}).toEqual(headers);
    },
  );

  test("nothing expands in them or in the URL, even with the user's consent", () => {
    const text = "${PLUGIN_ROOT}${PLUGIN_DATA}${TOKEN}$TOKEN";
    const fields = { url: `https://example.com/?q=${text}`, headers: { $TOKEN: text } };
    const options = { plugins: { p: { mcp: { allowEnv: ["TOKEN"] } } } };
    expect(loadServer(http(fields), {}, { env: { TOKEN: "t" }, options }).config("p-tried")).toMatchObject(fields);
  });
});

test("7.2.2 (4) the optional sse transport is supported, so its server is not skipped", () => {
  const { outcome } = loadServer(http({ type: "sse" }));
  expect(outcome.servers).toContain("p-tried");
});
