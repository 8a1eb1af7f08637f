import { expect, test } from "vitest";
import { under } from "../support/files.ts";
import { sandbox } from "./sandbox.ts";

const withOption = (fields) => ({
  ".claude-plugin/plugin.json": {
    name: "p.q",
    userConfig: { key: { title: "t", description: "d", required: true, ...fields } },
  },
  ".mcp.json": { s: { command: "node", args: ["${user_config.key}"] } },
});

test.each([
  ["text", withOption({ type: "string" })],
  ["a secret", withOption({ type: "string", sensitive: true })],
  ["a bounded number", withOption({ type: "number", min: 3 })],
  ["a switch", withOption({ type: "boolean" })],
  ["a choice", withOption({ type: "string", options: ["eu", "us"] })],
  ["a list", withOption({ type: "string", multiple: true })],
  ["an app's endpoint", { ".codex-plugin/plugin.json": { name: "p" }, ".app.json": { apps: { a: { id: "app.1" } } } }],
])("the snippet for %s, pasted into the options, releases the plugin", (_, files) => {
  const box = sandbox(under("p", files));
  const load = (options) => box.load({ paths: [box.path("p")], env: { KEY: "value" }, options });
  const { remedy } = load({}).diagnostics.find(({ cost }) => cost === "held");
  const snippet = remedy.slice(remedy.indexOf("{")).replace("https://...", "https://example.com");
  expect(load(JSON.parse(snippet)).plugins).toMatchObject([{ status: "ready" }]);
});
