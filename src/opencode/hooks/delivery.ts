import type { Moment } from "../../generated/dialect.ts";
import { type Answer, reasonOf, titleOf } from "../../hooks/combine.ts";
import { clip, printable } from "../../report/text.ts";
import type { Adapter } from "../adapter.ts";
import { asEntry } from "../host/text.ts";
import { notify } from "../notices.ts";
import type { HookSession } from "./session.ts";
import { describeLimit, limitReachedBy } from "./stop-limit.ts";

// How what hooks say reaches the model and the user.

const longestForModel = 60_000;
const longestFailure = 500;
const longestForUser = 2000;

/** At these a denial has its own way to be heard. At any other it stops nothing, and only the user is told. */
const heardAt: readonly Moment[] = [
  "prompt-submit",
  "command-expansion",
  "before-tool",
  "permission-request",
  "after-tool",
  "command-failure",
  "tool-failure",
  "stop",
  "subagent-start",
  "subagent-stop",
];

/** At any other, there is no turn to end or nothing waits for the hook. */
const haltsAt: readonly Moment[] = [
  ...heardAt.filter((moment) => moment !== "subagent-start"),
  "permission-denied",
  "tool-batch",
  "before-compaction",
];

export function forModel(texts: readonly string[]): string {
  return texts
    .map((text) => asEntry(clip(text, longestForModel)))
    .filter(Boolean)
    .join("\n\n");
}

export function forUser(text: string): string {
  return clip(text, longestForUser).trim().split(/\r?\n/).map(printable).join("\n");
}

/** Puts text before the model's next request. During a turn only: at its end, this would continue it. */
export async function leaveNote(
  texts: readonly string[],
  { id: sessionID }: HookSession,
  { ctx }: Adapter,
  description?: string,
): Promise<void> {
  const text = forModel(texts);
  if (text) await ctx.session.synthetic({ sessionID, text, description, resume: false });
}

export function announce(text: string, session: HookSession, adapter: Adapter): Promise<void> {
  return adapter.detach("show a hook's message", () => notify(adapter, session.root.id, forUser(text)));
}

export function tellUser(answers: readonly Answer[], moment: Moment, session: HookSession, adapter: Adapter): void {
  const lines = answers.flatMap((answer) => {
    const { hook, notice, halt, haltReason, decision, failure } = answer;
    const isNewFailure = failure !== undefined && reportFailure(answer, session, adapter);
    return [
      ...(isNewFailure ? [`The ${titleOf(hook)} ${clip(failure, longestFailure)}`] : []),
      ...(notice?.trim() ? [`${hook.plugin.name}: ${notice}`] : []),
      ...(halt
        ? [`The ${titleOf(hook)} ${haltsAt.includes(moment) ? "ended" : "cannot end"} the turn. ${haltReason ?? ""}`]
        : []),
      ...(decision === "deny" && !heardAt.includes(moment) ? [reasonOf(answer)] : []),
    ];
  });
  if (lines.length > 0 && moment !== "session-end") void announce([...new Set(lines)].join("\n"), session, adapter);
}

/** A background hook cannot block. Its context waits for the next message, unless it may wake the model. */
export function deliverLate(
  answers: readonly Answer[],
  moment: Moment,
  session: HookSession,
  adapter: Adapter,
): Promise<void> {
  return adapter.detach("pass on a background hook's reply", async () => {
    const waking = answers.filter(({ hook, decision }) => hook.wakes && decision === "deny");
    tellUser(
      answers.map((answer) => ({ ...answer, halt: false, decision: undefined })),
      "notification",
      session,
      adapter,
    );
    session.mail.push(...answers.flatMap(({ context }) => context ?? []));
    const [first] = waking;
    if (!first) return;
    const { hook } = first;
    // Each waking ends in another stop.
    if (moment === "stop" || moment === "subagent-stop") {
      const count = session.wakes.get(hook.plugin.name) ?? 0;
      const limit = limitReachedBy(hook, count);
      if (limit !== undefined) return announce(describeLimit(hook, limit), session, adapter);
      session.wakes.set(hook.plugin.name, count + 1);
    }
    const text = forModel(waking.map(reasonOf));
    await adapter.ctx.session.synthetic({ sessionID: session.id, text, description: titleOf(hook) });
  });
}

/** False when this hook has failed in the session before: a broken one would otherwise speak at every call. */
function reportFailure({ hook, failure = "" }: Answer, { root }: HookSession, { findings }: Adapter): boolean {
  if (root.failures.has(hook.id)) return false;
  root.failures.add(hook.id);
  const message = `Its ${hook.event} hook ${failure.replace(/: .*/s, "")}.`;
  findings.add(
    {
      rule: "hooks/failed",
      severity: "warning",
      message,
      remedy: "Check that the programs which it needs are installed.",
    },
    hook,
  );
  return true;
}
