import { expect } from "vitest";
import { checkFolder } from "../../../src/authoring/check/index.ts";
import { openFolder } from "../../../src/authoring/workspace.ts";
import type { Tree } from "../../support/files.ts";
import { load } from "../loading.ts";

export const schemaId = (document: "plugin" | "mcp", version = "1.0.0") =>
  `https://agent-plugins.org/schemas/${version}/${document}.schema.json`;

export const manifest = (fields = {}) => ({ $schema: schemaId("plugin"), name: "p", ...fields });
export const mcp = (mcpServers: unknown, fields = {}) => ({ $schema: schemaId("mcp"), mcpServers, ...fields });
export const stdio = (fields = {}) => ({ type: "stdio", command: "node", ...fields });
export const http = (fields = {}) => ({ type: "streamable-http", url: "https://example.com/mcp", ...fields });
export const skill = (name: string, more = "") => `---\nname: ${name}\ndescription: A skill.\n${more}---\nBody.\n`;

/** Loads a sound plugin, with the skill `good` and the server `good`, after `changes` to its files. */
export function loadWith(changes: Tree, request?) {
  const sound = {
    "plugin.json": manifest(),
    "skills/good/SKILL.md": skill("good"),
    "mcp.json": mcp({ good: stdio() }),
  };
  const loaded = load({ ...sound, ...changes }, request);
  if (!request) expectCheckToLocate(loaded);
  return loaded;
}

/** Every case is one for `check` too, which must fail on each error with its file, line and fix. */
function expectCheckToLocate({ root, diagnostics }) {
  const { diagnostics: found } = checkFolder(openFolder(root), undefined);
  for (const { file, line, message } of diagnostics.filter(({ severity }) => severity === "error")) {
    expect(line).toBeGreaterThan(0);
    const located = { severity: "error", file, line, message, remedy: expect.stringMatching(/\w/) };
    expect(found).toContainEqual(expect.objectContaining(located));
  }
}

export const loadManifest = (fields: object) => loadWith({ "plugin.json": manifest(fields) });

/** Loads the sound plugin with one more server, `p-tried`. */
export const loadServer = (tried: unknown, changes: Tree = {}, request?) =>
  loadWith({ "mcp.json": mcp({ tried, good: stdio() }), ...changes }, request);

// The failure boundaries, from none to the whole plugin.
export const intact = { status: "ready", skills: ["p:good"], servers: ["p-good"], errors: [] };
export const serverAccepted = { ...intact, servers: ["p-good", "p-tried"] };
export const skipped = (file: string) => ({ ...intact, status: "partial", errors: [file] });
export const serverSkipped = skipped("mcp.json");
export const withoutServers = { ...serverSkipped, servers: [] };
export const withoutSkills = { ...skipped("skills"), skills: [] };
export const rejected = { status: "rejected", skills: [], servers: [], errors: ["plugin.json"] };
