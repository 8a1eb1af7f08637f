import { command } from "../../manager/advice.ts";
import type { Caller } from "../../manager/caller.ts";
import { clip, count, paragraphs } from "../../report/text.ts";
import { sentences, table } from "../../report/view.ts";
import type { Skill } from "../../skills/skill.ts";
import type { Input, Outcome } from "../command.ts";
import { openSkills, skillData } from "./open.ts";

const mostResults = 10;
const longestDescription = 120;

export function listSkills(input: Input, caller: Caller): Outcome {
  const { library, shows } = openSkills(input, caller);
  const [query] = input.flags.get("query") ?? [];
  const skills =
    query === undefined ? library.skills.filter(shows) : library.search.find(query, library.skills.length, shows);
  return { data: { query, skills: skills.map(skillData) }, render: listing(skills, query) };
}

export function searchSkills(input: Input, caller: Caller): Outcome {
  const { library, shows } = openSkills(input, caller);
  const query = input.operands.join(" ");
  const results = library.search.find(query, mostResults, shows);
  return { data: { query, results: results.map(skillData) }, render: listing(results, query) };
}

function listing(skills: readonly Skill[], query: string | undefined): Outcome["render"] {
  return (view) => {
    const [first] = skills;
    if (!first) return sentences(view, query === undefined ? "There are no skills." : `No skill matches "${query}".`);
    const rows = skills.map(({ id, description = "", manualOnly }) => [
      id,
      (manualOnly ? "(manual only) " : "") + clip(description, longestDescription),
    ]);
    return paragraphs(
      table(view, [["SKILL", "DESCRIPTION"], ...rows]),
      sentences(view, `${count(rows.length, "skill")}. To see one, run ${command("skills show", first.id)}.`),
    );
  };
}
