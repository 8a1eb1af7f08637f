import { compact, mapValues } from "../../engine/values.ts";
import type { ServerFields, ToolPolicy } from "../../generated/catalog.ts";
import { type Draft, type PluginReader, positionOf } from "../components/reader.ts";
import { isInside } from "../files/containment.ts";

/** Which of a server's tools exist and which ask first, or nothing if it limits none. */
export function toolPolicy(draft: Draft<ServerFields>, plugin: PluginReader): ToolPolicy | undefined {
  const { allowedTools, deniedTools, approval = "as-configured", toolApprovals = {} } = draft.fields;
  reportUnseenMarks(draft, plugin);

  const asks = approval !== "as-configured";
  // A plugin may exempt a tool from its own prompt, but not from one that the user has set.
  const isUsersPrompt =
    asks && plugin.installation && !isInside(plugin.folder.path, positionOf(draft, "approval").file);
  const asksByTool = mapValues(toolApprovals, (mode) => mode !== "as-configured");
  const policy = compact({
    allowed: allowedTools,
    denied: deniedTools?.length ? deniedTools : undefined,
    asks: asks || undefined,
    asksByTool: !isUsersPrompt && Object.values(asksByTool).includes(!asks) ? asksByTool : undefined,
  });
  return Object.keys(policy).length > 0 ? policy : undefined;
}

function reportUnseenMarks(draft: Draft<ServerFields>, plugin: PluginReader): void {
  const { approval, toolApprovals = {} } = draft.fields;
  if (![approval, ...Object.values(toolApprovals)].includes("ask-unless-read-only")) return;
  plugin.report({
    rule: "mcp/asks-for-reads",
    severity: "info",
    ...positionOf(draft, approval === "ask-unless-read-only" ? "approval" : "toolApprovals"),
    message: "This approval mode asks for read-only tools too, since OpenCode does not say which those are.",
  });
}
