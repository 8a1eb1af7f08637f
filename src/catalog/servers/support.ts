import type { ServerFields } from "../../generated/catalog.ts";
import { type Draft, type PluginReader, positionOf } from "../components/reader.ts";

/** Whether a server is complete and asks for nothing that the adapter lacks. Reports why not. */
export function isSupported(
  draft: Draft<ServerFields>,
  transport: ServerFields["transport"],
  plugin: PluginReader,
): boolean {
  const { fields } = draft;
  if (transport === "sse" && !fields.oauthOff && (fields.oauth || fields.oauthResource)) {
    const message = "This server needs OAuth over legacy SSE, which OpenCode cannot sign in to, so it is refused.";
    const remedy = "Use its streamable HTTP endpoint, or send a token in `headers`.";
    return plugin.refuse("mcp/bridged-oauth", positionOf(draft, "transport"), message, remedy) ?? false;
  }
  if (transport === "stdio" ? fields.command : fields.url) return true;
  const needed = fields.transport
    ? `no \`${transport === "stdio" ? "command" : "url"}\``
    : "neither `command` nor `url`";
  const remedy = "Give a local server a `command`, or a remote one a `url`.";
  return (
    plugin.refuse("mcp/incomplete", positionOf(draft), `This server has ${needed}, so it is refused.`, remedy) ?? false
  );
}
