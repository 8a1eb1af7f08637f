import type { Plugin } from "@opencode/plugin";
import { messageOf } from "../../engine/errors.ts";
import { printable } from "../../report/text.ts";
import type { Adapter } from "../adapter.ts";
import { notify } from "../notices.ts";
import { isIdle } from "../sessions.ts";
import { type Choice, Selection } from "./selection.ts";

export type Message = Omit<Parameters<Plugin.Context["session"]["prompt"]>[0], "sessionID">;

/** Marks the message that a selection was borrowed for. */
const ownTurn = "agent-plugins.turn";

/** Gives a command a turn of its own with another model or agent. Returns once it has begun or is in line. */
export async function runTurn(adapter: Adapter, sessionID: string, message: Message, choice: Choice): Promise<void> {
  const { ctx } = adapter;
  const state = adapter.sessions.of(sessionID);
  const earlier = state.lastTurn;
  const isFree = earlier ? Promise.resolve(false) : isIdle(ctx, sessionID);
  const begun = isFree.then(async () => {
    await earlier;
    await ctx.session.wait({ sessionID });
    return begin(adapter, sessionID, message, choice);
  });

  const turn = adapter.detach("restore the session's model and agent", async () => {
    const selection = await begun.catch(async (error: unknown) => {
      if (!(await isFree)) await notify(adapter, sessionID, `A queued command failed: ${printable(messageOf(error))}`);
    });
    if (selection) await ctx.session.wait({ sessionID }).finally(() => selection.end());
  });
  state.lastTurn = turn;
  void turn.then(() => {
    if (state.lastTurn === turn) state.lastTurn = state.selection = undefined;
  });
  if (await isFree) await begun;
}

async function begin(adapter: Adapter, sessionID: string, message: Message, choice: Choice): Promise<Selection> {
  // Once unloaded, the adapter could not give the selection back.
  if (adapter.isClosed) throw new Error("OpenCode reloaded its plugins.");
  const selection = await Selection.prepare(adapter.ctx, sessionID, choice);
  adapter.sessions.of(sessionID).selection = selection;
  try {
    await selection.stepExpected();
    await adapter.ctx.session.prompt({ ...message, sessionID, metadata: { ...message.metadata, [ownTurn]: true } });
    return selection;
  } catch (error) {
    await selection.end();
    throw error;
  }
}

/** Tells a borrowed selection how its turn is going. */
export async function followTurns(adapter: Adapter): Promise<void> {
  const { ctx } = adapter;
  const task = "switch the session's model and agent";
  const selectionOf = (sessionID: string): Selection | undefined => adapter.sessions.peek(sessionID)?.selection;
  await ctx.session.hook(
    "prompt",
    adapter.guard(task, ({ sessionID, messageID, delivery, metadata }) => {
      const selection = metadata?.[ownTurn] ? undefined : selectionOf(sessionID);
      return delivery === "queue" ? selection?.messageQueued(messageID) : selection?.end();
    }),
  );
  await ctx.session.hook(
    "context",
    adapter.guard(task, ({ sessionID, messages }) => selectionOf(sessionID)?.stepStarted(messages.map(({ id }) => id))),
  );
  await ctx.tool.hook(
    "execute.before",
    adapter.guard(task, ({ sessionID }) => selectionOf(sessionID)?.stepExpected()),
  );
}
