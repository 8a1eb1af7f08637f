import type { CommandEditor } from "@opencode/plugin/promise/command";
import type { Prompt } from "../../generated/catalog.ts";
import type { Adapter } from "../adapter.ts";
import type { Owned } from "../findings.ts";
import type { PromptKind } from "../injection/expand.ts";
import { manageCommand } from "../manage/command.ts";
import { monitorsCommand } from "../monitors/command.ts";
import { styleCommand } from "../styles/command.ts";
import { exportCommand, lspCommand } from "./dormant.ts";
import { invoke } from "./invoke.ts";
import { menuDescription } from "./listing.ts";
import { reportCommand } from "./report.ts";
import { followTurns } from "./turn.ts";

export async function registerCommands(adapter: Adapter): Promise<void> {
  await adapter.ctx.command.transform((editor) => {
    const { skills, commands } = adapter.inventory;
    adapter.findings.registerEach(skills.values(), (skill) => addCommands(editor, adapter, skill, "skill"));
    adapter.findings.registerEach(commands.values(), (command) => addCommands(editor, adapter, command, "command"));
    editor.add(reportCommand(adapter));
    editor.add(manageCommand(adapter));
    for (const command of [styleCommand, monitorsCommand, lspCommand, exportCommand]) editor.add(command(adapter));
  });
  await followTurns(adapter);
  adapter.onEvent("session.execution.interrupted", ({ data }) => adapter.sessions.peek(data.sessionID)?.interrupt());
}

function addCommands(editor: CommandEditor, adapter: Adapter, prompt: Owned<Prompt>, kind: PromptKind): void {
  const description = menuDescription(prompt);
  for (const name of prompt.commandNames) {
    editor.add({ name, description, execute: (invocation) => invoke(adapter, prompt, kind, invocation) });
  }
}
