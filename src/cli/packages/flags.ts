import type { Flag } from "../command.ts";

export const projectFlag: Flag = { name: "project", value: "DIR", summary: "Take exactly DIR as the project" };

export const scopeFlags: readonly Flag[] = [
  { name: "global", summary: "Use the scope that every project shares" },
  projectFlag,
];

export const sourceFlags: readonly Flag[] = [
  { name: "ref", value: "R", summary: "A branch, tag or commit (default: the repository's main branch)" },
  { name: "subdir", value: "D", summary: "A folder inside the source" },
];

export const forceFlag: Flag = { name: "force", summary: "Move an edited package to a backup instead of refusing" };
