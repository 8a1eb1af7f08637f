import type { CommandDefinition } from "@opencode/plugin/promise/command";
import { catalogReport, pluginReport } from "../../report/report.ts";
import { clip, printable } from "../../report/text.ts";
import type { Adapter } from "../adapter.ts";
import { yieldToUserAgents } from "../agents/index.ts";
import { missingModels } from "../agents/models.ts";
import { reportOldHost } from "../host/old-host.ts";
import { awaitServers, serverFaults } from "../mcp/status.ts";
import { foldingNotes } from "../skills/folding.ts";
import { yieldToUserSkills } from "../skills/index.ts";
import { pinnedSkills } from "../skills/pinned.ts";
import { answeringCommand } from "./answering.ts";
import { replacedCommands } from "./listing.ts";

export function reportCommand(adapter: Adapter): CommandDefinition {
  const description = "Rescan agent plugins and show what loaded [plugin]";
  return answeringCommand(adapter, "agent-plugins", description, async ({ sessionID, text: name, view: plain }) => {
    await rescan(adapter);
    await Promise.all([awaitServers(adapter), pinnedSkills(adapter, { sessionID })]);

    const faults = await Promise.all([serverFaults(adapter), replacedCommands(adapter), missingModels(adapter)]);
    const catalog = adapter.findings.amend(adapter.inventory.catalog, [...faults.flat(), ...foldingNotes(adapter)]);
    const view = { ...plain, unfoldHint: "Run /agent-plugins <name> to see one plugin in full." };
    adapter.sessions.of(sessionID).noticed ||= !name;
    const report = name ? pluginReport(catalog, name, view) : catalogReport(catalog, view);
    return report ?? `No plugin is named ${printable(clip(name, 80))}. Run /agent-plugins to list them.`;
  });
}

export async function rescan(adapter: Adapter): Promise<void> {
  await adapter.rescan();
  reportOldHost(adapter);
  await Promise.all([yieldToUserAgents(adapter), yieldToUserSkills(adapter)]);
}
