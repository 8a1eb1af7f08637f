import { own } from "../../engine/values.ts";
import { type Adapter, perAdapter } from "../adapter.ts";

export const searchTool = "get_available_skills";
export const readTool = "read_skill_file";
export const runTool = "run_skill_script";

/** The host's tool that each of the three acts as, for rules, limits and hooks. */
export const directTools = { [searchTool]: "skill", [readTool]: "read", [runTool]: "shell" } as const;

/** The id of the skill that each tool of `skills.asTools` loads, by the tool's name. */
export const skillTools = perAdapter(() => new Map<string, string>());

/** The host's tool that a skill tool acts as. Any other tool is itself. */
export function actsAs(tool: string, adapter: Adapter): string {
  return own(directTools, tool) ?? (skillTools(adapter).has(tool) ? "skill" : tool);
}
