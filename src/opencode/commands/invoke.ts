import type { CommandInvocation } from "@opencode/plugin/promise/command";
import type { Prompt } from "../../generated/catalog.ts";
import { printable } from "../../report/text.ts";
import type { Adapter } from "../adapter.ts";
import type { Owned } from "../findings.ts";
import { beforeCommand } from "../hooks/prompts.ts";
import { modelRef } from "../host/model.ts";
import { effectOf } from "../host/permission.ts";
import { asMessage } from "../host/text.ts";
import { expandPrompt, type PromptKind } from "../injection/expand.ts";
import { invocationMetadata } from "../limits/invoked.ts";
import { notify } from "../notices.ts";
import { attachFiles } from "./attachments.ts";
import { runInChild } from "./child.ts";
import { type Message, runTurn } from "./turn.ts";

/** Runs a slash command. What this throws, OpenCode shows to the user. */
export async function invoke(
  adapter: Adapter,
  prompt: Owned<Prompt>,
  kind: PromptKind,
  { sessionID, prompt: typed, delivery }: CommandInvocation,
): Promise<void> {
  const { ctx } = adapter;
  const actor = { sessionID };
  const requireNotDenied = async (action: string, id: string): Promise<void> => {
    if ((await effectOf(adapter, actor, action, id)) !== "deny") return;
    throw new Error(`${prompt.id} was cancelled. OpenCode's ${action} permission denies ${printable(id)}.`);
  };
  // Typing the command answers an `ask`.
  if (kind === "skill") await requireNotDenied("skill", prompt.id);

  const agent = prompt.agent ? (await ctx.agent.list()).data.find(({ id }) => id === prompt.agent) : undefined;
  const inChild = prompt.fork || agent?.mode === "subagent";
  if (inChild && agent) await requireNotDenied("subagent", agent.id);

  const fromHooks = await beforeCommand(adapter, sessionID, prompt.id, typed.text);
  const { text, attachments } = await expandPrompt(adapter, actor, prompt, kind, typed.text);
  // A request without a message is an error at most providers.
  if (asMessage(text).trim() === "") throw new Error(`${prompt.id} has no text to send. Type some after its name.`);
  const { files, leftOut } = await attachFiles(adapter, actor, prompt.plugin, attachments, typed.files ?? []);
  const notes = [
    ...(prompt.plugin.components.hooks.some(({ held }) => held) ? [heldHooks(prompt)] : []),
    ...(prompt.agent && !agent ? [`There is no agent ${prompt.agent}, so ${prompt.id} uses the current one.`] : []),
    ...leftOut,
  ];
  if (notes.length > 0) await notify(adapter, sessionID, notes.map(printable).join("\n"));

  const message: Message = {
    text: asMessage(text),
    // A mention is a range of the typed text, which the message no longer is.
    files: [...(typed.files ?? []).map(({ mention, ...file }) => file), ...files],
    agents: typed.agents?.map(({ name }) => ({ name })),
    skills: typed.skills?.map(({ id }) => ({ id })),
    metadata: { ...invocationMetadata(prompt, kind), ...fromHooks },
  };
  const choice = { agent: agent?.id, model: prompt.model ? modelRef(prompt.model) : agent?.model };
  if (inChild) await runInChild(adapter, sessionID, prompt.id, message, choice);
  else if (choice.agent || choice.model) await runTurn(adapter, sessionID, message, choice);
  else await ctx.session.prompt({ ...message, sessionID, delivery });
}

function heldHooks({ id, plugin: { name } }: Owned<Prompt>): string {
  return `The hooks of ${name} are held back, so ${id} may not work in full. Run /agent-plugins ${name} for details.`;
}
