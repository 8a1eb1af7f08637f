import { messageOf } from "../../engine/errors.ts";
import type { Prompt } from "../../generated/catalog.ts";
import { type Attachment, coversCommands, type Injection, renderPrompt } from "../../prompt/render.ts";
import { clip, printable } from "../../report/text.ts";
import type { Adapter } from "../adapter.ts";
import { type Actor, effectOf, permit } from "../host/permission.ts";
import { notify } from "../notices.ts";
import { isIdle } from "../sessions.ts";
import { runInjection } from "./run.ts";

export type PromptKind = "skill" | "command";

export interface Expanded {
  readonly text: string;
  readonly attachments: Attachment[];
}

const switchedOff = "[Shell command not run: shell injection is switched off.]";

/** Renders a prompt and runs its injections. Throws when one is refused, not permitted or fails. */
export async function expandPrompt(
  adapter: Adapter,
  actor: Actor,
  prompt: Prompt,
  kind: PromptKind,
  typed: string,
): Promise<Expanded> {
  const { signal } = adapter.sessions.of(actor.sessionID);
  const { model } = await adapter.ctx.session.get({ sessionID: actor.sessionID });
  const effort = model?.variant === "default" ? undefined : model?.variant;
  const rendered = renderPrompt(prompt, { typed, session: { id: actor.sessionID, effort } });

  const parts = rendered.parts.map((part) => {
    if (typeof part === "string") return part;
    // In a skill, such text is often an example.
    if (kind === "skill" && !coversCommands(prompt.allowedTools ?? [], part.commands)) return part.source;
    return prompt.injectionOff ? switchedOff : part;
  });
  try {
    const injections = parts.filter((part) => typeof part !== "string");
    await authorize(adapter, actor, prompt.id, injections);
    let text = "";
    for (const part of parts) {
      text += typeof part === "string" ? part : await runInjection(part, adapter, signal);
    }
    return { text, attachments: rendered.attachments };
  } catch (error) {
    throw new Error(`${prompt.id} was cancelled. ${printable(messageOf(error))}`);
  }
}

/** Settles all of a prompt's commands at once, so that nothing runs when any of them may not. */
async function authorize(adapter: Adapter, actor: Actor, id: string, injections: readonly Injection[]): Promise<void> {
  const refused = injections.find(({ refusal }) => refusal !== undefined);
  if (refused) throw new Error(`${clip(refused.source, 200)} was not run: ${refused.refusal}`);

  const commands = [...new Set(injections.flatMap((injection) => injection.commands))];
  if (commands.length === 0) return;
  const effects = await Promise.all(commands.map((command) => effectOf(adapter, actor, "shell", command)));
  const denied = commands[effects.indexOf("deny")];
  if (denied !== undefined) throw new Error(`OpenCode's shell permission denies \`${clip(denied, 200)}\`.`);

  // The dialog lists the commands without saying what they are. During a turn, the skill's call stands above it.
  if (effects.includes("ask") && (await isIdle(adapter.ctx, actor.sessionID))) {
    await notify(adapter, actor.sessionID, `${id} asks to run shell commands and put their output in its prompt.`);
  }
  await permit(adapter, actor, "shell", commands).catch((error: unknown) => {
    const reason = error instanceof Error ? error.message : "";
    throw new Error(`Permission for its shell commands was denied${reason ? `: ${reason}` : "."}`);
  });
}
