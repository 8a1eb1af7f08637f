import type { CommandDefinition } from "@opencode/plugin/promise/command";
import type { Style } from "../../generated/catalog.ts";
import { clip, paragraphs } from "../../report/text.ts";
import { sentences, table } from "../../report/view.ts";
import type { Adapter } from "../adapter.ts";
import { answeringCommand, type Question } from "../commands/answering.ts";
import { whyHeld } from "../trust/held.ts";
import { clearStyle, selectStyle, styleIn, stylesOf } from "./choice.ts";

const name = "agent-plugins-style";

export function styleCommand(adapter: Adapter): CommandDefinition {
  const description = "List output styles, or select one for this session [plugin:name | clear]";
  return answeringCommand(adapter, name, description, async (question) =>
    question.text ? sentences(question.view, await change(question, adapter)) : list(question, adapter),
  );
}

async function change({ sessionID, text }: Question, adapter: Adapter): Promise<string> {
  if (text === "clear") {
    await clearStyle(sessionID, adapter);
    return describe(await styleIn(sessionID, adapter));
  }
  const style = stylesOf(adapter).find(({ id }) => id === text);
  if (!style) return `No style is named ${clip(text, 80)}. Run /${name} to list them.`;
  if (style.held) return `${style.id} was not selected. ${whyHeld("styles", style, adapter)}`;
  const current = await styleIn(sessionID, adapter);
  if (current?.chosenBy === "plugin" && current !== style) {
    const setting = `plugins.${current.plugin.name}.components.styles.enabled`;
    return `${style.id} was not selected. ${describe(current)} To end that, set \`${setting}\` to false.`;
  }
  await selectStyle(sessionID, style, adapter);
  return describe(style);
}

async function list({ sessionID, view }: Question, adapter: Adapter): Promise<string> {
  const styles = stylesOf(adapter);
  if (styles.length === 0) return "No output styles are loaded.";
  const rows = styles.map(({ id, held, keepsCodingInstructions, description = "" }) => [
    held ? `${id} (held)` : id,
    keepsCodingInstructions ? "kept" : "replaced",
    clip(description, 200),
  ]);
  return paragraphs(
    table(view, [["Style", "Base prompt", "About"], ...rows]),
    sentences(view, describe(await styleIn(sessionID, adapter)), `Run /${name} <style>, or /${name} clear.`),
  );
}

function describe(style: Style | undefined): string {
  if (!style) return "This session has no style.";
  const reason = { plugin: ", which its plugin forces", settings: ", which your settings select" };
  return `This session's style is ${style.id}${style.chosenBy ? reason[style.chosenBy] : ""}.`;
}
