import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { ToolCall } from "./model.ts";

/** Text, which ends the turn, or a call. A call whose input is text goes to a free-form tool. */
export type PeerReply = string | (ToolCall & { readonly namespace?: string });

export interface PeerModel {
  readonly url: string;
  stop(): Promise<void>;
}

type StreamEvent = { readonly type: string } & Readonly<Record<string, unknown>>;

const apis: Readonly<Record<string, (reply: PeerReply) => StreamEvent[]>> = {
  "/v1/messages": messageEvents,
  "/responses": responseEvents,
};

/** Starts a model on loopback that speaks the APIs of Claude Code and Codex. With no step left, it says "Done." */
export async function startPeerModel(script: readonly PeerReply[]): Promise<PeerModel> {
  const steps = [...script];
  const server = createServer(async (incoming, response) => {
    const eventsOf = apis[incoming.url?.split("?")[0] ?? ""];
    if (!eventsOf) return void response.writeHead(404).end();
    await text(incoming);
    const events = eventsOf(steps.shift() ?? "Done.");
    response
      .writeHead(200, { "content-type": "text/event-stream" })
      .end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async stop() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

function messageEvents(reply: PeerReply): StreamEvent[] {
  const isText = typeof reply === "string";
  const usage = { input_tokens: 1, output_tokens: 1 };
  const block = isText
    ? { type: "text", text: "" }
    : { type: "tool_use", id: `toolu_${randomUUID()}`, name: reply.tool, input: {} };
  const delta = isText
    ? { type: "text_delta", text: reply }
    : { type: "input_json_delta", partial_json: JSON.stringify(reply.input) };
  return [
    { type: "message_start", message: { id: randomUUID(), role: "assistant", model: "m1", content: [], usage } },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: isText ? "end_turn" : "tool_use" }, usage },
    { type: "message_stop" },
  ];
}

function responseEvents(reply: PeerReply): StreamEvent[] {
  const response = { id: randomUUID() };
  return [
    { type: "response.created", response },
    { type: "response.output_item.done", item: responseItem(reply) },
    { type: "response.completed", response },
  ];
}

function responseItem(reply: PeerReply): object {
  if (typeof reply === "string")
    return { type: "message", role: "assistant", content: [{ type: "output_text", text: reply }] };
  const { tool, input, namespace } = reply;
  const call = { call_id: randomUUID(), name: tool, namespace };
  return typeof input === "string"
    ? { ...call, type: "custom_tool_call", input }
    : { ...call, type: "function_call", arguments: JSON.stringify(input) };
}
