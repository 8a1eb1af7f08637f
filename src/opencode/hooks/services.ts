import { randomUUID } from "node:crypto";
import type { ToolContext } from "@opencode/plugin/promise/tool";
import { sanitizeToolName } from "../../engine/tool-rules.ts";
import type { ActiveHook } from "../../hooks/roster.ts";
import type { Services } from "../../hooks/run.ts";
import { textOfOutput } from "../../hooks/tools.ts";
import type { Adapter } from "../adapter.ts";
import { modelRef } from "../host/model.ts";
import { awaitServers } from "../mcp/status.ts";
import type { HookRuntime } from "./runtime.ts";
import type { HookSession } from "./session.ts";
import { lastAnswer } from "./transcript.ts";

/** Marks the session of an `agent` hook. */
export const judgeMark = "agent-plugins.hook";

const judgeAgent = "explore";
const judgeTools = new Set(["read", "glob", "grep"]);

/** No hook guards the calls of an `agent` hook's model, and the user's rules may give its agent any tool. */
export async function confineJudges({ adapter, sessions }: HookRuntime): Promise<void> {
  const isClosed = (sessionID: string, tool: string): boolean =>
    sessions.get(sessionID)?.isJudge === true && !judgeTools.has(tool);
  await adapter.onRequest("hide tools from a hook's agent", ({ sessionID, tools }) => {
    for (const id of Object.keys(tools)) if (isClosed(sessionID, id)) delete tools[id];
  });
  await adapter.ctx.tool.hook("execute.before", ({ sessionID, tool }) => {
    if (isClosed(sessionID, tool)) throw new Error("Permission denied: a hook's agent can only read and search.");
  });
}

export function servicesFor(session: HookSession, adapter: Adapter): Services {
  const { ctx } = adapter;
  const modelOf = ({ launch }: ActiveHook): HookSession["model"] =>
    launch.fields.model ? modelRef(launch.fields.model) : session.model;
  return {
    environmentOf: ({ plugin }) => session.root.environments.get(plugin.name) ?? {},

    askModel: async (hook, prompt) => (await ctx.generate.text({ prompt, model: modelOf(hook) })).text,

    async askAgent(hook, text, signal) {
      const child = {
        parentID: session.id,
        title: hook.id,
        agent: judgeAgent,
        model: modelOf(hook),
        metadata: { [judgeMark]: true },
      };
      const { id: sessionID } = await ctx.session.create(child);
      const stop = (): Promise<unknown> => ctx.session.interrupt({ sessionID }).catch(() => {});
      signal.addEventListener("abort", stop);
      try {
        signal.throwIfAborted();
        await ctx.session.prompt({ sessionID, text });
        await ctx.session.wait({ sessionID });
        return lastAnswer(await ctx.session.context({ sessionID }));
      } finally {
        await ctx.session.remove({ sessionID });
      }
    },

    async callTool({ server = "", tool: name, plugin }, input, signal) {
      await awaitServers(adapter);
      // Its own server, by its short or its scoped name, comes before one of the user's.
      const servers = [`${plugin.name}-${server}`, server.split(":").slice(-2).join("-")].map(sanitizeToolName);
      const tools = (await ctx.tool.list()).filter((tool) => tool.name === name);
      const [tool] = servers.flatMap((namespace) => tools.filter(({ options }) => options?.namespace === namespace));
      if (!tool) throw new Error(`the server ${server} has no tool ${name}, or is not connected`);
      const agent = session.agent ?? (await ctx.agent.list()).data[0]?.id;
      const context = {
        sessionID: session.id,
        agent,
        messageID: session.turn,
        id: randomUUID(),
        signal,
        progress: async () => {},
      };
      const { content, output } = await tool.execute(input, context as unknown as ToolContext);
      return textOfOutput(content ?? output);
    },
  };
}
