import type { Diagnostic, Prompt } from "../../generated/catalog.ts";
import { withoutControls } from "../../prompt/description.ts";
import { clip } from "../../report/text.ts";
import type { Adapter } from "../adapter.ts";
import { diagnose } from "../findings.ts";

const longestDescription = 300;

export function menuDescription({ summary, argumentHint = "" }: Prompt): string {
  const parts = [clip(summary, longestDescription), clip(argumentHint, longestDescription)];
  return withoutControls(parts.join(" ").replace(/\s+/g, " ")).trim();
}

/** OpenCode lists a command's name and description alone, so another description is the one sign of a replacement. */
export async function replacedCommands({ ctx, inventory }: Adapter): Promise<Diagnostic[]> {
  const listed = new Map((await ctx.command.list()).data.map(({ name, description = "" }) => [name, description]));
  return [...inventory.skills.values(), ...inventory.commands.values()].flatMap((prompt) =>
    prompt.commandNames
      .filter((name) => listed.has(name) && listed.get(name) !== menuDescription(prompt))
      .map((name) => {
        const message = `The command /${name} is left out, since you have a command with that name.`;
        const remedy = "To use the plugin's command, rename or remove yours.";
        return diagnose({ rule: "opencode/command-name-taken", severity: "warning", message, remedy }, prompt);
      }),
  );
}
