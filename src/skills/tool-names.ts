import { createHash } from "node:crypto";
import { sanitizeToolName } from "../engine/tool-rules.ts";
import { groupBy } from "../report/text.ts";

/** The most that every provider accepts. */
const longestName = 64;

/** Skills by the names of their tools. A name that is too long or not unique ends in a digest of the id. */
export function byToolName<Named extends { readonly id: string }>(skills: readonly Named[]): Map<string, Named> {
  const groups = groupBy(skills, ({ id }) => `skills_${sanitizeToolName(id)}`);
  return new Map(
    [...groups].flatMap(([name, group]) =>
      group.map((skill): [string, Named] => {
        if (group.length === 1 && name.length <= longestName) return [name, skill];
        const suffix = `_${createHash("sha256").update(skill.id).digest("hex").slice(0, 8)}`;
        return [name.slice(0, longestName - suffix.length) + suffix, skill];
      }),
    ),
  );
}
