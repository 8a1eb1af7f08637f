import { expect, test } from "vitest";
import { publicCatalog } from "../../src/report/public-catalog.ts";
import { under } from "../support/files.ts";
import { sandbox } from "./sandbox.ts";

function load(server: object) {
  const secret = "TOKEN=marker-1397\n";
  const box = sandbox({
    ...under("p", {
      ".cursor-plugin/plugin.json": { name: "p" },
      "mcp.json": { mcpServers: { s: server } },
      "own.env": secret,
      "nul.env": "TOKEN=marker-1397\0",
      "binary.env": Buffer.from([0xff, 0xfe]),
      "folder/": "",
    }),
    "outside.env": secret,
    "project/.env": secret,
    "home/.env": secret,
  });
  box.link("p/link.env", box.path("outside.env"));
  box.link("project/link.env", box.path("outside.env"));
  const catalog = box.load({ paths: [box.path("p")] });
  expect(JSON.stringify([publicCatalog(catalog), catalog.trace])).not.toContain("marker-1397");
  return { server: catalog.plugins[0].components.mcp[0], rules: catalog.diagnostics.map(({ rule }) => rule) };
}

test.each(["own.env", "${CURSOR_PLUGIN_ROOT}/own.env", "${workspaceFolder}${/}.env"])(
  "envFile %s is read",
  (envFile) => {
    const { server, rules } = load({ command: "a", envFile });
    expect(rules).toEqual([]);
    expect(server.config.environment.TOKEN).toBe("marker-1397");
  },
);

test.each([
  ["../outside.env", "mcp/escape"],
  ["link.env", "mcp/escape"],
  ["${workspaceFolder}/../outside.env", "mcp/escape"],
  ["${workspaceFolder}/link.env", "mcp/escape"],
  ["${userHome}/.env", "mcp/escape"],
  ["folder", "files/wrong-kind"],
  ["binary.env", "files/not-text"],
  ["nul.env", "mcp/invalid"],
])("envFile %s refuses its server", (envFile, rule) => {
  expect(load({ command: "a", envFile })).toEqual({ server: undefined, rules: [rule] });
});

test("a missing envFile holds back a server only if it would start", () => {
  const envFile = "absent.env";
  expect(load({ command: "a", envFile })).toMatchObject({ server: { held: true }, rules: ["mcp/env-file-missing"] });
  expect(load({ command: "a", envFile, disabled: true }).rules).toEqual([]);
  expect(load({ url: "https://example.test", envFile }).rules).toEqual([]);
});

test("OAuth refuses an SSE server, unless it is switched off", () => {
  const sse = { type: "sse", url: "https://example.test", auth: { CLIENT_ID: "id" } };
  expect(load(sse)).toEqual({ server: undefined, rules: ["mcp/bridged-oauth"] });
  expect(load({ ...sse, oauth: false })).toMatchObject({ server: { transport: "sse" }, rules: [] });
});

test("an SSE server needs consent to send a variable", () => {
  const box = sandbox(
    under("p", {
      ".claude-plugin/plugin.json": { name: "p" },
      ".mcp.json": { s: { type: "sse", url: "https://example.test", headers: { Key: "${TOKEN}" } } },
    }),
  );
  const rules = (options) =>
    box.load({ paths: [box.path("p")], env: { TOKEN: "t" }, options }).diagnostics.map(({ rule }) => rule);
  expect(rules({})).toEqual(["mcp/env-consent"]);
  expect(rules({ policy: { mcp: { remoteHosts: ["other.test"] } } })).toEqual(["policy/remote-hosts"]);
});

test("an endpoint under an app's name, and not its id, is reported", () => {
  const box = sandbox(
    under("p", { ".codex-plugin/plugin.json": { name: "p" }, ".app.json": { apps: { crm: { id: "app_1" } } } }),
  );
  const diagnose = (key) => {
    const mcp = { appEndpoints: { [key]: { url: "https://example.test" } } };
    return box.load({ paths: [box.path("p")], options: { plugins: { p: { mcp } } } }).diagnostics;
  };
  expect(diagnose("app_1")).toEqual([]);
  expect(diagnose("crm")).toContainEqual(
    expect.objectContaining({ rule: "apps/unknown", remedy: "Remove it, or use one of: app_1." }),
  );
});
