import type { CommandDefinition } from "@opencode/plugin/promise/command";
import { splitShellLike } from "../../prompt/words.ts";
import type { Adapter } from "../adapter.ts";
import { yieldToUserAgents } from "../agents/index.ts";
import { notify } from "../notices.ts";
import { runWords } from "./run.ts";

const name = "agent-plugins-manage";

/** The program's name where it starts a command for the user to run. */
const advisedProgram = /(?<="|Usage: |^ +)oc-agent-plugins(?=\s)/gm;

export function manageCommand(adapter: Adapter): CommandDefinition {
  return {
    name,
    description: "Install, update and remove agent plugins [command]",
    async execute({ sessionID, prompt }) {
      const { text } = await runWords(adapter, sessionID, splitShellLike(prompt.text), true);
      await adapter.rescan();
      await yieldToUserAgents(adapter);
      await notify(adapter, sessionID, text.replace(advisedProgram, `/${name}`));
    },
  };
}
