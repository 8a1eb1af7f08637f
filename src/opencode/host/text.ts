import { dirname } from "node:path";
import { safeId } from "../../catalog/names.ts";
import { withoutControls } from "../../prompt/description.ts";

// OpenCode escapes nothing that it puts between its tags.

const skillTags = /<(?=\s{0,16}\/?\s{0,16}(?:skill_content|skill_files|available_skills)\b)/gi;
const contextTags = /<(?=\s{0,16}(?:\/\s{0,16}context\b|context\s{1,16}key\b))/gi;

/** A body keeps its own markup, all but the tags that OpenCode wraps skills in. */
export function asMessage(text: string): string {
  return withoutControls(text).replace(skillTags, "&lt;");
}

export function asBody(text: string): string {
  return asMessage(text).trim();
}

/** A skill in the shape that the model knows from the skill tool. */
export function asLoadedSkill(id: string, file: string, body: string): string {
  const text = asBody(`Base directory for this skill: ${dirname(file)}\n\n${body}`);
  return `<skill_content name="${safeId(id)}">\n${text}\n</skill_content>`;
}

/** A body for an instruction entry, which OpenCode wraps in one more tag. */
export function asEntry(text: string): string {
  return asBody(text).replace(contextTags, "&lt;");
}
