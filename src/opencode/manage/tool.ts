import { shellWord } from "../../catalog/remedies/shell-word.ts";
import { remedyForModel } from "../../catalog/trust/consent.ts";
import { isRecord } from "../../engine/values.ts";
import { redact } from "../../report/redact.ts";
import { printable, printableJson } from "../../report/text.ts";
import type { Adapter } from "../adapter.ts";
import { inputSchema, wordsOf } from "./input.ts";
import { runWords } from "./run.ts";

const toolName = "agent_plugins_manage";
const [decline, approve] = ["No", "Yes, run it"];

/**
 * A call becomes one of the host's own `question` tool, and its answer is replaced by the command's result. A
 * permission prompt would pass under `--auto`, and a question opened from inside a tool never shows in the terminal.
 */
export async function registerManageTool(adapter: Adapter): Promise<void> {
  const { ctx, sessions } = adapter;
  await ctx.tool.transform((editor) => {
    editor.add({
      name: toolName,
      description:
        "Manage OpenCode's agent plugins. Asks the user before every call. Changes load once the user runs /agent-plugins.",
      input: inputSchema,
      options: { codemode: false },
      execute: () => Promise.reject(new Error("The user could not be asked, so nothing was done.")),
    });
  });

  // Unguarded: bad input or a denial must become the call's error.
  await ctx.tool.hook("execute.before", async (call) => {
    const { sessionID, agent, id } = call;
    // A provider may reuse the id of a call that never ended.
    sessions.peek(sessionID)?.asking.delete(id);
    if (call.tool !== toolName) return;
    const words = wordsOf(call.input);
    await ctx.permission.assert({ sessionID, agent, action: toolName, resources: words.slice(0, 1) });
    sessions.of(sessionID).asking.set(id, words);
    call.tool = "question";
    call.input = { questions: [confirmation(words, adapter.directory)] };
  });

  await ctx.tool.hook("execute.after", async (call) => {
    const asking = sessions.peek(call.sessionID)?.asking;
    const [action, ...rest] = asking?.get(call.id) ?? [];
    asking?.delete(call.id);
    if (action === undefined || call.status !== "completed") return;

    const { output } = call.result;
    const isApproved = isRecord(output) && JSON.stringify(output.answers) === JSON.stringify([[approve]]);
    const content = isApproved
      ? withoutRemedies((await runWords(adapter, call.sessionID, [action, "--json", ...rest], false)).text)
      : JSON.stringify({ error: "The user declined, so nothing was done.", exitCode: 1 });
    call.result = { ...call.result, content };
  });
}

/** The way to release what is held back is for the user: a model that is handed it tends to take it. */
function withoutRemedies(json: string): string {
  const withhold = (_key: string, value: unknown): unknown =>
    isRecord(value) && value.cost === "held" ? { ...value, remedy: remedyForModel } : value;
  return printableJson(JSON.parse(json, withhold));
}

function confirmation(words: readonly string[], directory: string): object {
  const line = redact(words.map((word) => shellWord(word)).join(" "));
  return {
    header: "Agent plugins",
    question: printable(`The model wants to run "oc-agent-plugins ${line}" in ${directory}. Allow it?`),
    // Enter picks the first.
    options: [
      { label: decline, description: "Do nothing" },
      { label: approve, description: "Run this one command" },
    ],
  };
}
