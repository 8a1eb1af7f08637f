import { expect, test } from "vitest";
import { claudePlugin } from "../installed/states.ts";
import { under } from "../support/files.ts";
import { useHost } from "../support/host.ts";
import { report } from "./plugins.ts";
import { statuses, stdio } from "./servers.ts";

const host = useHost({ home: under(".claude/skills/p", claudePlugin("p", {}, { ".mcp.json": { db: stdio } })) });

test("a slip in the file that switches a plugin off does not start its server", async () => {
  const settings = (text) => ({ ".claude/settings.json": text });
  const project = await host.project({ files: settings('{ "enabledPlugins": { "p@skills-dir": false }') });
  expect(await statuses(project)).toEqual({});
  expect(await report(project)).toContain("Plugins from Claude Code stay off");
  project.write(settings("{}"));
  await report(project);
  expect(await statuses(project)).toEqual({ "p-db": "connected" });
});
