import type { Plugin } from "@opencode/plugin";
import { Adapter } from "./adapter.ts";
import { registerAgents } from "./agents/index.ts";
import { registerCommands } from "./commands/index.ts";
import { runHooksFirst, runHooksLast } from "./hooks/index.ts";
import { enforceLimits } from "./limits/index.ts";
import { registerManageTool } from "./manage/tool.ts";
import { registerServers } from "./mcp/index.ts";
import { deliverNotices } from "./notices.ts";
import { answerProbes } from "./permission.ts";
import { openPluginFiles } from "./plugin-files.ts";
import { applyRules } from "./rules/index.ts";
import { registerSkills } from "./skills/index.ts";

/** Hooks run in this order: a skill's name is resolved before limits judge it, and servers settle before the notice. */
const domains = [
  runHooksFirst,
  registerSkills,
  registerCommands,
  registerAgents,
  registerServers,
  applyRules,
  openPluginFiles,
  enforceLimits,
  registerManageTool,
  runHooksLast,
  answerProbes,
  deliverNotices,
];

/** OpenCode calls this once for each directory in use. */
async function setup(ctx: Plugin.Context): Promise<Plugin.Cleanup> {
  const adapter = new Adapter(ctx);
  for (const register of domains) await register(adapter);
  return () => adapter.close();
}

export default { id: "oc-agent-plugins", setup } satisfies Plugin.Plugin;
