import type { SessionRequestMessage } from "@opencode/plugin/promise/session";
import type { DialectFile } from "../../generated/dialect.ts";
import { toolFacts } from "../../hooks/facts.ts";
import { type Call, viewsOf } from "../../hooks/views.ts";
import { forModel } from "./delivery.ts";
import type { HookRuntime } from "./runtime.ts";
import type { HookSession } from "./session.ts";
import { restartSession } from "./starts.ts";

/** What is due before each request to the model, and before a compaction. */
export async function hookSteps(runtime: HookRuntime): Promise<void> {
  const { adapter } = runtime;
  const { ctx } = adapter;
  await ctx.session.hook(
    "context",
    runtime.guard("run hooks before a request", async (request) => {
      const session = await runtime.sessionOf(request.sessionID);
      if (!session) return;
      const [wasCompacting, batch] = [session.isCompacting, session.batch];
      Object.assign(session, { agent: request.agent, model: request.model, calls: [], batch: [], isCompacting: false });

      const anchor = request.messages.map(keyOf).findLast(Boolean);
      if (wasCompacting) {
        const text = forModel(await restartSession(request, session, runtime));
        // From the next request on, OpenCode has it as an entry.
        if (text) request.messages.push(aside(text));
      }
      if (batch.length > 0 && anchor) {
        // Apart, so that a failure does not cost the halt.
        await runtime.detach("run the hooks after a batch", async () => {
          const text = forModel(await afterBatch(batch, session, runtime));
          if (text) session.asides.set(anchor, text);
        });
      }
      if (session.isHalted) {
        session.isHalted = false;
        await ctx.session.interrupt({ sessionID: session.id });
      }
      // While the model thinks, so that the hooks of its next calls need not wait for it.
      void runtime.transcripts.update(session);
    }),
  );

  // A stored note would cost one more request whenever this one ends the turn.
  await adapter.onRequest("repeat the context of hooks", (request) => {
    const asides = runtime.sessions.get(request.sessionID)?.asides;
    if (!asides?.size) return;
    request.messages = request.messages.flatMap((message) => {
      const text = asides.get(keyOf(message) ?? "");
      return text ? [message, aside(text)] : message;
    });
  });

  await ctx.session.hook(
    "compaction",
    runtime.guard("run hooks before a compaction", async ({ sessionID }) => {
      const session = await runtime.sessionOf(sessionID);
      if (!session) return;
      const history = await ctx.session.context({ sessionID });
      await runtime.transcripts.update(session, history);
      const cause = history.findLast((message) => message.type === "compaction")?.reason ?? "auto";
      const { decision, halt } = await runtime.fire("before-compaction", session, { facts: { cause } });
      if (decision === "deny" || halt) await ctx.session.interrupt({ sessionID });
      else session.isCompacting = true;
    }),
  );
}

async function afterBatch(
  batch: readonly Call[],
  session: HookSession,
  runtime: HookRuntime,
): Promise<readonly string[]> {
  const callsFor = (dialect: DialectFile): Record<string, unknown>[] =>
    batch
      .flatMap((call) =>
        viewsOf(call, dialect, runtime.adapter.directory).map((view) => toolFacts(view, call.result, dialect)),
      )
      .map(({ name, input, callId, output, text, server }) => ({
        tool_name: name,
        tool_input: input,
        tool_use_id: callId,
        tool_response: server ? output : text,
      }));
  const { decision, halt, contexts } = await runtime.fire("tool-batch", session, {
    facts: ({ speaks }) => ({ calls: callsFor(speaks) }),
  });
  session.isHalted ||= halt || decision === "deny";
  return contexts;
}

function keyOf({ id, content }: SessionRequestMessage): string | undefined {
  return content.findLast((part) => part.type === "tool-result")?.id ?? id;
}

function aside(text: string): SessionRequestMessage {
  return { role: "user", content: [{ type: "text", text }] } as unknown as SessionRequestMessage;
}
