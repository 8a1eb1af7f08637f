import type { CommandDefinition } from "@opencode/plugin/promise/command";
import { splitShellLike } from "../../prompt/words.ts";
import type { Adapter } from "../adapter.ts";
import { answeringCommand } from "../commands/answering.ts";
import { rescan } from "../commands/report.ts";
import { runWords } from "./run.ts";

const name = "agent-plugins-manage";

/** The program's name where it starts a command for the user to run. */
const advisedProgram = /(?<="|Usage: |^ +)oc-agent-plugins(?=\s)/gm;

export function manageCommand(adapter: Adapter): CommandDefinition {
  const description = "Install, update, trust and remove agent plugins [command]";
  return answeringCommand(adapter, name, description, async ({ sessionID, text }) => {
    const reply = await runWords(adapter, sessionID, splitShellLike(text), true);
    await rescan(adapter);
    return reply.text.replace(advisedProgram, `/${name}`);
  });
}
