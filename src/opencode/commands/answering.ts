import type { CommandDefinition } from "@opencode/plugin/promise/command";
import type { View } from "../../report/view.ts";
import type { Adapter } from "../adapter.ts";
import { noticeWidth, notify } from "../notices.ts";

export interface Question {
  readonly sessionID: string;
  /** What the user typed after the command. */
  readonly text: string;
  readonly view: View;
}

/** A command whose answer the user alone sees. */
export function answeringCommand(
  adapter: Adapter,
  name: string,
  description: string,
  answer: (question: Question) => string | Promise<string>,
): CommandDefinition {
  return {
    name,
    description,
    async execute({ sessionID, prompt }) {
      const question = { sessionID, text: prompt.text.trim(), view: { ...adapter.view, width: noticeWidth } };
      await notify(adapter, sessionID, await answer(question));
    },
  };
}
