import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { type ChatBody, type ModelRequest, readRequest } from "./model-request.ts";

export interface ToolCall {
  readonly tool: string;
  readonly input: unknown;
}

/** Text, which ends the turn, or one or several tool calls. */
type Reply = string | ToolCall | readonly ToolCall[];

/** A function sees the request first, and can hold the turn open by answering late. */
type Step = Reply | ((request: ModelRequest) => Reply | Promise<Reply>);

export interface Model {
  /** The part of `opencode.json` that offers `mock/m1` (the default), `mock/m2`, `mock/m3` and `mock/gpt-5`, which edits by patch. */
  readonly config: Readonly<Record<string, unknown>>;
  /** Every request so far, subagents' included, in order of arrival. */
  readonly requests: readonly ModelRequest[];
  /** The latest request. Throws if there was none. */
  last(): ModelRequest;
  /** Queues one step per coming request, whichever session makes it. With none left, the model says "Done." */
  script(...steps: Step[]): void;
  stop(): Promise<void>;
}

/** Starts a scripted, OpenAI-compatible streaming model on loopback. */
export async function startModel(): Promise<Model> {
  const requests: ModelRequest[] = [];
  const steps: Step[] = [];
  const server = createServer(async (incoming, response) => {
    const request = readRequest((await json(incoming)) as ChatBody);
    requests.push(request);
    const step = steps.shift() ?? "Done.";
    const reply = typeof step === "function" ? await step(request) : step;
    response.writeHead(200, { "content-type": "text/event-stream" }).end(eventStream(reply));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;

  return {
    config: {
      model: "mock/m1",
      providers: {
        mock: {
          package: "@opencode/ai/providers/openai-compatible",
          settings: { baseURL: `http://127.0.0.1:${port}/v1`, apiKey: "unused" },
          models: { m1: {}, m2: {}, m3: {}, "gpt-5": {} },
        },
      },
    },
    requests,
    last() {
      const request = requests.at(-1);
      if (!request) throw new Error("The model has had no request.");
      return request;
    },
    script: (...more) => void steps.push(...more),
    async stop() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

function eventStream(reply: Reply): string {
  const isText = typeof reply === "string";
  const delta = isText ? { content: reply } : { tool_calls: [reply].flat().map(toolCallDelta) };
  const choices = [
    { delta: { role: "assistant", ...delta } },
    { delta: {}, finish_reason: isText ? "stop" : "tool_calls" },
  ];
  const events = choices.map((choice) => JSON.stringify({ choices: [{ index: 0, ...choice }] }));
  return [...events, "[DONE]"].map((data) => `data: ${data}\n\n`).join("");
}

function toolCallDelta({ tool, input }: ToolCall, index: number): object {
  return { index, id: randomUUID(), type: "function", function: { name: tool, arguments: JSON.stringify(input) } };
}
