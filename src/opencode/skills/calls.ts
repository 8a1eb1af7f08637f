import { isRecord } from "../../engine/values.ts";
import { clip } from "../../report/text.ts";
import { readTextFile } from "../../skills/files.ts";
import { scriptAt } from "../../skills/script.ts";
import type { Skill } from "../../skills/skill.ts";
import type { Adapter } from "../adapter.ts";
import { type Actor, permit } from "../host/permission.ts";
import { textField } from "../host/tool-input.ts";
import { type Access, accessOf, effectOnTool } from "./access.ts";
import { loadedSkills } from "./loaded.ts";
import { scriptInput } from "./scripts.ts";
import { directTools, readTool, runTool, searchTool, skillTools } from "./tool-kinds.ts";

interface Call extends Actor {
  readonly id: string;
  tool: string;
  input: unknown;
}

/**
 * Turns a call of a skill tool into the call of the host's tool that does the same, ahead of every guard. Rules,
 * limits and hooks then judge it without knowing of these tools.
 */
export async function translateSkillCalls(adapter: Adapter): Promise<void> {
  // Unguarded: bad input or a denial must become the call's error.
  await adapter.ctx.tool.hook("execute.before", async (call) => {
    // A provider may reuse the id of a call that never ended.
    adapter.sessions.peek(call.sessionID)?.scripts.delete(call.id);
    const id = skillTools(adapter).get(call.tool);
    if (id === undefined && call.tool !== readTool && call.tool !== runTool) return;

    const actor = { sessionID: call.sessionID, agent: call.agent };
    const access = await accessOf(adapter, actor);
    if (id === undefined) return translateFileCall(call, access, actor, adapter);
    await requireTool(call.tool, id, access, actor, adapter);
    Object.assign(call, { tool: "skill", input: { id } });
  });
}

async function translateFileCall(call: Call, access: Access, actor: Actor, adapter: Adapter): Promise<void> {
  const { library, permits, limits } = access;
  const { tool, input } = call;
  const skill = library.open(required(input, "skill"), permits, `Search for it with ${searchTool}.`);
  await requireTool(tool, skill.id, access, actor, adapter);
  await requireSkill(skill, access, actor, adapter);
  const { file, owners } = library.fileOf(skill, required(input, tool === readTool ? "path" : "script"), permits);
  for (const owner of owners) await requireSkill(owner, access, actor, adapter);

  if (tool === readTool) {
    readTextFile(file);
    Object.assign(call, { tool: directTools[readTool], input: { path: file.realPath } });
    return;
  }
  const readOnly = limits.find(({ readonly }) => readonly);
  if (readOnly) throw new Error(`Permission denied: ${readOnly.id} is a read-only agent, and may not run scripts.`);
  const script = scriptAt(file, argumentsOf(input));
  adapter.sessions.of(call.sessionID).scripts.set(call.id, { ...script, input });
  Object.assign(call, { tool: directTools[runTool], input: { command: script.command } });
}

/** Applies the user's rules that name the tool itself. */
export async function requireTool(
  tool: string,
  id: string,
  access: Access,
  actor: Actor,
  adapter: Adapter,
): Promise<void> {
  const effect = effectOnTool(access, tool, id);
  if (effect === "deny") throw new Error(`Permission denied: a rule denies ${tool}.`);
  if (effect === "ask") await permit(adapter, actor, tool, [id]);
}

/** A skill that the model may not load unasked keeps its files closed too, until it has been loaded. */
async function requireSkill(skill: Skill, access: Access, actor: Actor, adapter: Adapter): Promise<void> {
  if (!skill.manualOnly && access.effectOn(skill.id) === "allow") return;
  if ((await loadedSkills(actor, access.library, adapter)).has(skill)) return;
  if (skill.manualOnly) throw new Error(`Permission denied: only the user may start ${skill.id}.`);
  await permit(adapter, actor, "skill", [skill.id]);
}

function required(input: unknown, key: string): string {
  const value = textField(input, key);
  if (!value) throw new Error(`${key} is required, and must be a string.`);
  return value;
}

/** OpenCode's permission prompt would show a stray `command` in place of the real one, so no other key is let in. */
function argumentsOf(input: unknown): string[] {
  const fields = isRecord(input) ? input : {};
  const stray = Object.keys(fields).find((key) => !Object.hasOwn(scriptInput.properties, key));
  if (stray !== undefined) throw new Error(`${runTool} takes skill, script and args, and no "${clip(stray, 50)}".`);
  const args = fields.args ?? [];
  if (Array.isArray(args) && args.every((arg) => typeof arg === "string")) return args;
  throw new Error("args must be a list of strings, one for each argument.");
}
