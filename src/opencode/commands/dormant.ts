import type { CommandDefinition } from "@opencode/plugin/promise/command";
import { exportReport, lspReport } from "../../report/dormant.ts";
import { clip } from "../../report/text.ts";
import { sentences } from "../../report/view.ts";
import type { Adapter } from "../adapter.ts";
import { answeringCommand, type Question } from "./answering.ts";

export function lspCommand(adapter: Adapter): CommandDefinition {
  const description = "Show the config of plugins' language servers [plugin]";
  return answeringCommand(adapter, "agent-plugins-lsp", description, (asked) => cover(lspReport, asked, adapter));
}

export function exportCommand(adapter: Adapter): CommandDefinition {
  const description = "List plugins' workflows, themes and channels, and what each would need [plugin]";
  return answeringCommand(adapter, "agent-plugins-export", description, (asked) => cover(exportReport, asked, adapter));
}

function cover(report: typeof lspReport, { text, view }: Question, { inventory }: Adapter): string {
  const plugins = inventory.catalog.plugins.filter(({ name }) => !text || name === text);
  if (!text || plugins.length > 0) return report(plugins, view);
  return sentences(view, `No plugin is named ${clip(text, 80)}. Run /agent-plugins to list them.`);
}
