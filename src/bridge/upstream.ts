import { unescape as unescapeUrl } from "node:querystring";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { SSEClientTransport, SseError } from "@modelcontextprotocol/sdk/client/sse.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { FetchLike, Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { Plan, SsePlan, StdioPlan } from "./plan.ts";

/** The SDK's own 10 MB is too little for a result with a few images. */
export const maxBufferSize = 64 * 1024 * 1024;

export function transportTo(plan: Plan): Transport {
  return "url" in plan ? sseTransport(plan) : stdioTransport(plan);
}

/** OpenCode logs the stderr of a server that fails. */
function stdioTransport({ secrets, ...server }: StdioPlan): Transport {
  if (secrets.length === 0) return new StdioClientTransport({ ...server, maxBufferSize });
  const transport = new StdioClientTransport({ ...server, maxBufferSize, stderr: "pipe" });
  const pieces = secrets.flatMap((secret) => secret.split(/\r?\n/)).filter((piece) => piece.trim() !== "");
  createInterface(transport.stderr as Readable).on("line", (line) => {
    const readings = [line, unescapeUrl(line)];
    const isRevealing = pieces.some((piece) => readings.some((reading) => reading.includes(piece)));
    console.error(isRevealing ? "[A line with a secret in it is left out.]" : line);
  });
  return transport;
}

function sseTransport({ url, headers }: SsePlan): Transport {
  const address = new URL(url);
  const transport = new SSEClientTransport(address, { requestInit: { headers }, fetch: fetchFrom(address.origin) });
  // The stream would reopen by itself, into a session that nobody has initialised.
  transport.onerror = (error) => {
    if (error instanceof SseError) void transport.close();
  };
  return transport;
}

/** The SDK follows redirects through this, and would itself let http lead to https. */
function fetchFrom(origin: string): FetchLike {
  return async (url, init) => {
    if (new URL(url).origin !== origin) throw new Error("The server redirects to another origin.");
    // Bun otherwise drops a stream that is quiet for five minutes.
    return fetch(url, { ...init, redirect: "manual", timeout: false } as RequestInit);
  };
}
