import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { ErrorCode, type JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";

/** Passes messages both ways unchanged. Settles when either side has closed, or the server cannot be reached. */
export function relay(host: Transport, server: Transport): Promise<void> {
  return new Promise((resolve, reject) => {
    host.onclose = server.onclose = resolve;
    server.onmessage = (message) => {
      const version = "result" in message && message.result.protocolVersion;
      if (typeof version === "string") server.setProtocolVersion?.(version);
      void host.send(message);
    };

    let turn = server.start().catch(reject);
    host.onmessage = (message) => {
      const sent = turn.then(() => server.send(message)).catch(() => answerUndelivered(message, host));
      // Posts can overtake each other, and no request may arrive before `initialized`.
      if ("method" in message && message.method === "notifications/initialized") turn = sent;
    };
    host.start().catch(reject);
  });
}

/** The cause stays out, as a server's answer can quote the address or a header. */
async function answerUndelivered(message: JSONRPCMessage, host: Transport): Promise<void> {
  if (!("method" in message && "id" in message)) return;
  const error = { code: ErrorCode.InternalError, message: "The MCP server did not accept the request." };
  await host.send({ jsonrpc: "2.0", id: message.id, error });
}
