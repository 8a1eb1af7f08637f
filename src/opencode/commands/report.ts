import type { CommandDefinition } from "@opencode/plugin/promise/command";
import { catalogReport, pluginReport } from "../../report/report.ts";
import { clip, printable } from "../../report/text.ts";
import type { Adapter } from "../adapter.ts";
import { yieldToUserAgents } from "../agents/index.ts";
import { missingModels } from "../agents/models.ts";
import { awaitServers, serverFaults } from "../mcp/status.ts";
import { notify } from "../notices.ts";
import { yieldToUserSkills } from "../skills/index.ts";
import { replacedCommands } from "./listing.ts";

/** The terminal's width is unknown here. This fits 80 columns inside OpenCode's margins. */
const width = 70;

export function reportCommand(adapter: Adapter): CommandDefinition {
  return {
    name: "agent-plugins",
    description: "Rescan agent plugins and show what loaded [plugin]",
    async execute({ sessionID, prompt }) {
      await adapter.rescan();
      await Promise.all([yieldToUserAgents(adapter), yieldToUserSkills(adapter), awaitServers(adapter)]);

      const faults = await Promise.all([serverFaults(adapter), replacedCommands(adapter), missingModels(adapter)]);
      const catalog = adapter.findings.amend(adapter.inventory.catalog, faults.flat());
      const view = { ...adapter.view, width, unfoldHint: "Run /agent-plugins <name> to see one plugin in full." };
      const name = prompt.text.trim();
      const report = name ? pluginReport(catalog, name, view) : catalogReport(catalog, view);
      const unknown = `No plugin is named ${printable(clip(name, 80))}. Run /agent-plugins to list them.`;
      adapter.sessions.of(sessionID).noticed ||= !name;
      await notify(adapter, sessionID, report ?? unknown);
    },
  };
}
