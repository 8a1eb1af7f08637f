import type { Result, ToolContext } from "@opencode/plugin/promise/tool";
import { compact } from "../../engine/values.ts";
import { shellEnvironment } from "../../processes/shell.ts";
import { defaultTimeoutMs, runScript } from "../../skills/script.ts";
import type { Adapter } from "../adapter.ts";
import { addExecutables } from "../executables.ts";
import { permit } from "../host/permission.ts";
import { asMessage } from "../host/text.ts";
import { textField } from "../host/tool-input.ts";
import { runTool } from "./tool-kinds.ts";

/** Of each stream, so that both and the ending stay within what OpenCode passes on. */
const longestOutput = 20_000;

export const scriptInput = {
  type: "object",
  properties: {
    skill: { type: "string" },
    script: { type: "string" },
    args: { type: "array", items: { type: "string" } },
  },
  required: ["skill", "script"],
} as const;

/** It has the shape of the shell tool's, for the hooks that run after it. */
export const scriptOutput = { type: "object" } as const;

/** Once every guard has judged a script as a shell command, takes it back, so that no shell gets it. */
export async function reclaimScripts(adapter: Adapter): Promise<void> {
  // Unguarded: the error refuses the call.
  await adapter.ctx.tool.hook("execute.before", (call) => {
    const script = adapter.sessions.peek(call.sessionID)?.scripts.get(call.id);
    if (!script) return;
    if (textField(call.input, "command") !== script.command) {
      throw new Error("A hook would change this command, which cannot be done for a script. Use the shell tool.");
    }
    Object.assign(call, { tool: runTool, input: script.input });
  });
}

export async function runForModel(context: ToolContext, adapter: Adapter): Promise<Result<typeof scriptOutput>> {
  const { sessionID, agent, messageID, id } = context;
  const session = adapter.sessions.of(sessionID);
  const script = session.scripts.get(id);
  session.scripts.delete(id);
  if (!script) throw new Error("The script could not be checked, so it was not run.");
  await permit(adapter, { sessionID, agent, source: { type: "tool", messageID, id } }, "shell", [script.command]);

  // As in the shell tool, the variable tells programs that the model is running them.
  const env = { ...shellEnvironment(), OPENCODE_SESSION_ID: sessionID };
  addExecutables(env, adapter);
  const bounds = { cwd: adapter.directory, env, timeoutMs: defaultTimeoutMs, longestOutput };
  // An older OpenCode may give a tool no signal.
  const signal = AbortSignal.any([context.signal, session.signal].filter(Boolean));
  const { status, stdout, stderr, timedOut, fault } = await runScript(script, bounds, signal);

  const lines = (...texts: (string | undefined)[]): string => texts.filter(Boolean).join("\n");
  const output = asMessage(lines(stdout.trimEnd(), stderr.trimEnd()));
  const failure = status ? `The script failed with exit code ${status}.` : undefined;
  return {
    content: lines(fault, failure, output) || "The script finished with no output.",
    output: compact({ output, exit: status ?? 1, timeout: timedOut || undefined, status: "completed" }),
  };
}
