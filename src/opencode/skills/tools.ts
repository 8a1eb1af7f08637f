import type { ToolContext } from "@opencode/plugin/promise/tool";
import { asDescription } from "../../prompt/description.ts";
import { clip } from "../../report/text.ts";
import { overview, shelvesOf } from "../../skills/folding.ts";
import type { Skill } from "../../skills/skill.ts";
import type { Adapter } from "../adapter.ts";
import { textField } from "../host/tool-input.ts";
import { accessOf } from "./access.ts";
import { requireTool } from "./calls.ts";
import { runForModel, scriptInput, scriptOutput } from "./scripts.ts";
import { directTools, readTool, runTool, searchTool } from "./tool-kinds.ts";

const mostResults = 10;
const longestDescription = 400;
const longestList = 16_000;

const text = { type: "string" } as const;

/** Every word here is in every request. */
export async function registerDirectTools(adapter: Adapter): Promise<void> {
  await adapter.ctx.tool.transform((editor) => {
    editor.add({
      name: searchTool,
      description:
        "Search all skills, unlisted ones too, best match first. Describe the task, or omit query to browse.",
      input: { type: "object", properties: { query: text } },
      options: { codemode: false, permission: directTools[searchTool] },
      execute: async (input, context) => ({ content: await findSkills(textField(input, "query"), context, adapter) }),
    });
    editor.add({
      name: readTool,
      description: "Read a text file of a skill. path starts from the skill's folder.",
      input: { type: "object", properties: { skill: text, path: text }, required: ["skill", "path"] },
      options: { codemode: false, permission: directTools[readTool] },
      execute: unreachable,
    });
    editor.add({
      name: runTool,
      description:
        "Run an executable file of a skill in the working directory, with no shell, for up to 30 s. script starts from the skill's folder.",
      input: scriptInput,
      output: scriptOutput,
      options: { codemode: false, permission: directTools[runTool] },
      execute: (_input, context) => runForModel(context, adapter),
    });
  });
}

/** For a tool whose calls all become calls of one of the host's. */
export function unreachable(): Promise<never> {
  return Promise.reject(new Error("This tool works only when the model calls it directly."));
}

async function findSkills(typed: string | undefined, context: ToolContext, adapter: Adapter): Promise<string> {
  const actor = { sessionID: context.sessionID, agent: context.agent };
  const access = await accessOf(adapter, actor);
  await requireTool(searchTool, "*", access, actor, adapter);
  const { library, offers } = access;
  const query = typed?.trim() ?? "";
  const isBrowsing = query === "" || query.endsWith(":");
  const browsed = isBrowsing ? library.skills.filter((skill) => skill.id.startsWith(query) && offers(skill)) : [];
  const skills = browsed.length > 0 || !query ? browsed : library.search.find(query, mostResults, offers);
  if (skills.length === 0) return query ? "No skill matches. Try other words, or omit query." : "There are no skills.";

  const list = [skills.map(describeSkill), skills.map(({ id }) => `- ${asDescription(id)}`)]
    .map((lines) => lines.join("\n"))
    .find(({ length }) => length <= longestList);
  if (list !== undefined) return `Load one with the skill tool, by its id:\n${list}`;
  const advice = `There are ${skills.length} skills. Describe the task in query, or give "<plugin>:" to list one plugin's.`;
  return `${advice}\n${overview(shelvesOf(skills), longestList)}`;
}

/** One line of a list for the model. */
export function describeSkill({ id, description = "" }: Skill): string {
  return `- ${asDescription(id)}: ${clip(asDescription(description), longestDescription)}`;
}
