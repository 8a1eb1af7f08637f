import type { ServerFields } from "../../generated/catalog.ts";
import { type Draft, type PluginReader, positionOf } from "../components/reader.ts";

interface Gap {
  readonly target: keyof ServerFields;
  readonly what: string;
  readonly remedy?: string;
  applies(fields: ServerFields): boolean;
}

/** What the adapter cannot honour. Running such a server without it would widen or break it. */
const gaps: readonly Gap[] = [
  {
    target: "transport",
    what: "the legacy SSE transport",
    remedy: "Use its streamable HTTP endpoint, if it has one.",
    applies: ({ transport }) => transport === "sse",
  },
  { target: "allowedTools", what: "a tool allowlist", applies: ({ allowedTools }) => allowedTools !== undefined },
  { target: "deniedTools", what: "a tool denylist", applies: ({ deniedTools = [] }) => deniedTools.length > 0 },
  {
    target: "approval",
    what: "approval before calls",
    applies: ({ approval = "as-configured" }) => approval !== "as-configured",
  },
  {
    target: "toolApprovals",
    what: "approval before calls",
    applies: ({ toolApprovals = {} }) => Object.values(toolApprovals).some((mode) => mode !== "as-configured"),
  },
  {
    target: "inheritedEnv",
    what: "an environment allowlist",
    applies: ({ inheritedEnv = [] }) => inheritedEnv.length > 0,
  },
  { target: "envFile", what: "an environment file", applies: ({ envFile }) => envFile !== undefined },
];

/** Whether a server is complete and asks for nothing that the adapter lacks. Reports why not. */
export function isSupported(
  draft: Draft<ServerFields>,
  transport: ServerFields["transport"],
  plugin: PluginReader,
): boolean {
  const { fields } = draft;
  const gap = gaps.find(({ applies }) => applies(fields));
  if (gap) {
    const message = `This server needs ${gap.what}, which this version of the adapter does not provide, so it is refused.`;
    const remedy = "Add the server to OpenCode's own `mcp` config, with the limits that you want.";
    // The portable standard says that a transport which a host lacks is no error.
    const severity = gap.target === "transport" ? "warning" : "error";
    const position = positionOf(draft, gap.target);
    plugin.report({
      rule: `mcp/unsupported-${gap.target}`,
      severity,
      ...position,
      message,
      remedy: gap.remedy ?? remedy,
      cost: "lost",
    });
    return false;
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
