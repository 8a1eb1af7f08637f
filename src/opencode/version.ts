import type { Plugin } from "@opencode/plugin";

/** Before 2.2, OpenCode has no instruction entries and forwards an MCP server's headers across origins. */
export function isBefore22({ version }: Plugin.Context["app"]): boolean {
  return version.localeCompare("2.2", "en", { numeric: true }) < 0;
}
