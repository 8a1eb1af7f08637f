import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

/** A loopback server for the current test, which keeps every request. */
export async function httpServer(listener: RequestListener) {
  const requests: IncomingMessage[] = [];
  const server = createServer(listener).on("request", (request) => requests.push(request));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}
