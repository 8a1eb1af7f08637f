import type { Reply } from "../../cli/execute.ts";
import type { Caller } from "../../manager/caller.ts";
import { type Adapter, perAdapter } from "../adapter.ts";
import { noticeWidth } from "../notices.ts";

const reviewedIn = perAdapter(() => new Map<string, string>());

/** Runs a line of the command table in this process, for a session. The table loads on first use. */
export async function runWords(
  adapter: Adapter,
  sessionID: string,
  words: readonly string[],
  rescans: boolean,
): Promise<Reply> {
  const { execute } = await import("../../cli/execute.ts");
  const { directory, ctx, sessions } = adapter;
  const caller: Caller = {
    directory,
    env: process.env,
    options: ctx.options,
    signal: sessions.of(sessionID).signal,
    rescans,
    reviewed: reviewedIn(adapter),
  };
  return execute(words, caller, { width: noticeWidth });
}
