import { compact } from "../../engine/values.ts";
import type { Style } from "../../generated/catalog.ts";
import { Ids } from "./ids.ts";
import { componentOf, type PluginReader, positionOf } from "./reader.ts";

/** A style that would take the base prompt's place is held back until the settings allow that. */
export function readStyles(plugin: PluginReader): Style[] {
  const ids = new Ids(plugin);
  const mayReplace = plugin.settings.components?.styles?.allowSystemReplacement === true;
  return plugin.read("styles").flatMap((draft) => {
    const id = ids.claim(draft);
    if (id === undefined) return [];
    if (draft.fields.body.trim() === "") {
      return (
        plugin.refuse(
          "styles/empty",
          positionOf(draft),
          "This style has no text, so it is refused.",
          "Write its instructions below the frontmatter.",
        ) ?? []
      );
    }
    const isHeld = !mayReplace && !draft.fields.keepsCodingInstructions;
    if (isHeld) {
      plugin.report({
        rule: "styles/replacement",
        severity: "warning",
        ...positionOf(draft, "keepsCodingInstructions"),
        message: "This style would replace OpenCode's base prompt, so it is held back.",
        remedy: `To allow that, set \`plugins.${plugin.name}.components.styles.allowSystemReplacement\` to true.`,
        cost: "held",
      });
    }
    return compact<Style>({ ...componentOf(id, draft), ...draft.fields, held: isHeld || undefined });
  });
}
