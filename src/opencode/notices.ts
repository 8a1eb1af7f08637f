import type { SessionRequestMessage } from "@opencode/plugin/promise/session";
import { notice } from "../report/summary.ts";
import type { Adapter } from "./adapter.ts";
import { serverFaults } from "./mcp/status.ts";
import { isIdle } from "./sessions.ts";

/** The terminal's width is unknown here. This fits 80 columns inside OpenCode's margins. */
export const noticeWidth = 68;

/** Shows text to the user alone. A running turn would answer it with one more request, so it waits for the end. */
export async function notify(adapter: Adapter, sessionID: string, description: string): Promise<void> {
  const { ctx } = adapter;
  const post = (): Promise<void> => notifyNow(adapter, sessionID, description);
  if (await isIdle(ctx, sessionID)) return post();
  void adapter.detach("show a notice", () => ctx.session.wait({ sessionID }).then(post));
}

/** For a moment when the turn has another request to make anyway, or there is no turn. */
export async function notifyNow(adapter: Adapter, sessionID: string, description: string): Promise<void> {
  adapter.sessions.of(sessionID).noticeWaits = true;
  await adapter.ctx.session.synthetic({ sessionID, text: "", description, resume: false });
}

export async function deliverNotices(adapter: Adapter): Promise<void> {
  const { ctx } = adapter;
  await ctx.session.hook(
    "prompt",
    adapter.guard("show a notice", async (message) => {
      const { sessionID } = message;
      const state = adapter.sessions.of(sessionID);
      if (!state.noticed) {
        state.noticed = true;
        await noticeNeeds(adapter, sessionID);
      }
      // Ahead of a queued message, a notice would get a model turn to itself.
      if (state.noticeWaits && message.delivery === "queue" && (await isIdle(ctx, sessionID))) {
        message.delivery = "steer";
      }
      state.noticeWaits = false;
    }),
  );
  await adapter.onRequest("hide notices from the model", (request) => {
    request.messages = request.messages.filter((message) => !isNotice(message));
  });
}

async function noticeNeeds(adapter: Adapter, sessionID: string): Promise<void> {
  const text = notice(adapter.findings.amend(adapter.inventory.catalog, await serverFaults(adapter)));
  if (text === undefined || (await adapter.ctx.session.get({ sessionID })).parentID) return;
  const history = await adapter.ctx.session.context({ sessionID });
  const shownBeforeReload = history.some((message) => message.type === "synthetic" && message.description === text);
  if (!shownBeforeReload) await notify(adapter, sessionID, text);
}

/** Known by its empty text rather than by a remembered id, so that it stays hidden after a reload. */
export function isNotice({ role, content }: SessionRequestMessage): boolean {
  return role === "user" && content.every((part) => part.type === "text" && part.text === "");
}
