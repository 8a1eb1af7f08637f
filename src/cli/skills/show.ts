import type { Caller } from "../../manager/caller.ts";
import { paragraphs, printable, printableLines, someOf } from "../../report/text.ts";
import { facts, paint, shortPath, type View } from "../../report/view.ts";
import { readTextFile } from "../../skills/files.ts";
import type { Input, Outcome } from "../command.ts";
import { openSkill, openSkillFile, skillData } from "./open.ts";

const mostFilesShown = 40;

export function showSkill(input: Input, caller: Caller): Outcome {
  const { library, skill } = openSkill(input, caller);
  const all = library.filesOf(skill);
  const scripts = all.filter(({ isScript }) => isScript).map(({ path }) => path);
  const files = all.filter(({ isScript }) => !isScript).map(({ path }) => path);
  const body = skill.text();
  const render = (view: View): string => {
    const rows = facts(view, [
      ["description", printable(skill.description ?? "")],
      ["started by", skill.manualOnly ? "you alone" : ""],
      ["source", shortPath(view, skill.file)],
      ["scripts", printable(scripts.join(", "))],
      ["files", printable(someOf(files, mostFilesShown))],
    ]);
    return paragraphs(`${paint(view, "strong", printable(skill.id))}\n${rows}`, printableLines(body.trim()));
  };
  return { data: { ...skillData(skill), folder: skill.folder, scripts, files, body }, render };
}

export function readSkillFile(input: Input, caller: Caller): Outcome {
  const { skill, file } = openSkillFile(input, caller);
  const content = readTextFile(file);
  return { data: { id: skill.id, file: file.realPath, content }, render: () => printableLines(content) };
}
