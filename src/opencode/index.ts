import type { Plugin } from "@opencode/plugin";
import { Adapter } from "./adapter.ts";
import { registerAgents } from "./agents/index.ts";
import { registerCommands } from "./commands/index.ts";
import { extendPath } from "./executables.ts";
import { runHooksFirst, runHooksLast } from "./hooks/index.ts";
import { reportOldHost } from "./host/old-host.ts";
import { answerProbes } from "./host/permission.ts";
import { enforceLimits } from "./limits/index.ts";
import { registerManageTool } from "./manage/tool.ts";
import { registerServers } from "./mcp/index.ts";
import { registerMonitors } from "./monitors/index.ts";
import { deliverNotices } from "./notices.ts";
import { openPluginFiles } from "./plugin-files.ts";
import { applyRules } from "./rules/index.ts";
import { translateSkillCalls } from "./skills/calls.ts";
import { registerSkills } from "./skills/index.ts";
import { offerSkills } from "./skills/offer.ts";
import { reclaimScripts } from "./skills/scripts.ts";
import { resolveSkillNames } from "./skills/tool.ts";
import { applyStyles } from "./styles/index.ts";
import { askBeforeTrustedEdits } from "./trust/edits.ts";

/**
 * Hooks run in this order: a skill's name or tool is resolved before guards judge it, a script is taken back from the
 * shell after they have, executables join the PATH that a plugin's hooks have set, and servers settle before
 * the notice.
 */
const domains = [
  translateSkillCalls,
  resolveSkillNames,
  runHooksFirst,
  registerSkills,
  registerCommands,
  registerAgents,
  registerServers,
  applyStyles,
  applyRules,
  openPluginFiles,
  enforceLimits,
  askBeforeTrustedEdits,
  offerSkills,
  registerManageTool,
  reclaimScripts,
  runHooksLast,
  extendPath,
  registerMonitors,
  answerProbes,
  reportOldHost,
  deliverNotices,
];

/** OpenCode calls this once for each directory in use. */
async function setup(ctx: Plugin.Context): Promise<Plugin.Cleanup> {
  const adapter = new Adapter(ctx);
  for (const register of domains) await register(adapter);
  return () => adapter.close();
}

export default { id: "oc-agent-plugins", setup } satisfies Plugin.Plugin;
