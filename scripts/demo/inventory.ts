import type { McpServer } from "@opencode/client";
import { clip, printable } from "../../src/report/text.ts";
import type { Location } from "../host/location.ts";

type Row = readonly [name: string, detail?: string];

const widestNameColumn = 40;
const narrowestDetail = 20;

/** OpenCode's own lists, its built-in entries included, as text for a terminal of `width` columns. */
export async function inventory(location: Location, width: number): Promise<string> {
  const [skills, commands, agents, servers] = await Promise.all([
    location.skills(),
    location.commands(),
    location.agents(),
    location.mcp(),
  ]);
  const skillRows = skills.map(({ id, description }): Row => [id, description]);
  const commandRows = commands.map(({ name, description }): Row => [`/${name}`, description]);
  const agentRows = agents.filter(({ hidden }) => !hidden).map(({ id, description }): Row => [id, description]);
  return [
    section("Skills", skillRows, width),
    section("Commands", commandRows, width),
    section("Agents", agentRows, width),
    // The reason for a failure is worth more than a tidy margin.
    section("MCP servers", servers.map(serverRow), Number.POSITIVE_INFINITY),
  ].join("\n\n");
}

function serverRow({ name, status }: McpServer): Row {
  return [name, "error" in status ? `${status.status}: ${status.error}` : status.status];
}

function section(title: string, rows: readonly Row[], width: number): string {
  const column = Math.min(widestNameColumn, Math.max(...rows.map(([name]) => name.length)));
  const lines = rows.map(([name, detail = ""]) => {
    const label = `  ${printable(name).padEnd(column)}  `;
    return (label + clip(printable(detail), Math.max(narrowestDetail, width - label.length))).trimEnd();
  });
  return [`${title} (${rows.length})`, ...lines.sort()].join("\n");
}
