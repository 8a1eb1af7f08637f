import { own } from "../../engine/values.ts";
import type { Adapter } from "../adapter.ts";

export const searchTool = "get_available_skills";
export const readTool = "read_skill_file";
export const runTool = "run_skill_script";

/** The host's tool that each of the three acts as, for rules, limits and hooks. */
export const directTools = { [searchTool]: "skill", [readTool]: "read", [runTool]: "shell" } as const;

const registered = new WeakMap<Adapter, Map<string, string>>();

/** The id of the skill that each tool of `skills.asTools` loads, by the tool's name. */
export function skillTools(adapter: Adapter): Map<string, string> {
  const tools = registered.get(adapter) ?? new Map<string, string>();
  registered.set(adapter, tools);
  return tools;
}

/** The host's tool that a skill tool acts as. Any other tool is itself. */
export function actsAs(tool: string, adapter: Adapter): string {
  return own(directTools, tool) ?? (skillTools(adapter).has(tool) ? "skill" : tool);
}
