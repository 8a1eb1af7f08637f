import type { SessionRequestMessage } from "@opencode/plugin/promise/session";
import type { Adapter } from "../adapter.ts";
import { textField } from "./tool-input.ts";

/** Ends each message with the text that its metadata has under `key`. Being stored, that is the same in every request. */
export function appendStoredText(adapter: Adapter, task: string, key: string): Promise<void> {
  return adapter.onRequest(task, (request) => {
    request.messages = request.messages.map((message) => {
      const text = textField(message.metadata, key);
      return text
        ? ({ ...message, content: [...message.content, { type: "text", text }] } as SessionRequestMessage)
        : message;
    });
  });
}
