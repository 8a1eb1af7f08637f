import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import type { SessionMessageInfo } from "@opencode/client";
import { isRecord } from "../../engine/values.ts";
import type { DialectFile } from "../../generated/dialect.ts";
import { contractOf, namesOf, textOfOutput, vendorInput } from "../../hooks/tools.ts";

interface Line {
  /** The same whenever the message is read. */
  readonly key: string;
  readonly role: "user" | "assistant";
  readonly content: string | readonly object[];
  readonly isMeta?: true;
}

/** A session's history as JSON Lines. It only grows, so it keeps what a compaction drops. */
export class Transcript {
  private readonly written = new Set<string>();
  private last: string | null = null;

  constructor(
    readonly path: string,
    private readonly dialect: DialectFile,
    private readonly stamp: object,
  ) {}

  append(messages: readonly SessionMessageInfo[]): void {
    let text = "";
    for (const message of messages) {
      if (this.written.has(message.id)) continue;
      for (const { key, role, content, isMeta } of this.linesOf(message)) {
        if (this.written.size === this.written.add(key).size) continue;
        const [parentUuid, uuid] = [this.last, randomUUID()];
        const timestamp = new Date(message.time.created).toISOString();
        // Scripts search this for text such as "role":"assistant", so it has no spaces.
        text += `${JSON.stringify({ parentUuid, type: role, message: { role, content }, isMeta, uuid, timestamp, ...this.stamp })}\n`;
        this.last = uuid;
      }
      if (isSettled(message)) this.written.add(message.id);
    }
    appendFileSync(this.path, text, { mode: 0o600 });
  }

  private linesOf(message: SessionMessageInfo): Line[] {
    const key = `${message.id} text`;
    if (message.type === "user") return [{ key, role: "user", content: message.text }];
    if (message.type === "synthetic" && message.text)
      return [{ key, role: "user", content: message.text, isMeta: true }];
    if (message.type === "compaction" && message.status === "completed")
      return [{ key, role: "user", content: message.summary, isMeta: true }];
    if (message.type !== "assistant") return [];

    return message.content.flatMap((part, index): Line[] => {
      const said = (block: object): Line => ({ key: `${message.id} ${index}`, role: "assistant", content: [block] });
      if (part.type !== "tool") {
        const isWhole = message.time.completed !== undefined || index < message.content.length - 1;
        return isWhole
          ? [said(part.type === "text" ? { type: "text", text: part.text } : { type: "thinking", thinking: part.text })]
          : [];
      }
      const { id, state } = part;
      if (!isRecord(state.input)) return [];
      const tool = { id: part.name };
      const use = said({
        type: "tool_use",
        id,
        name: namesOf(tool, this.dialect)[0],
        input: vendorInput(state.input, contractOf(tool, this.dialect).input),
      });
      if (state.status !== "completed" && state.status !== "error") return [use];
      const outcome =
        state.status === "error"
          ? { content: state.error.message, is_error: true }
          : { content: textOfOutput(state.content) };
      return [
        use,
        { key: `${use.key} result`, role: "user", content: [{ type: "tool_result", tool_use_id: id, ...outcome }] },
      ];
    });
  }
}

function isSettled(message: SessionMessageInfo): boolean {
  if (message.type === "compaction") return message.status !== "running";
  if (message.type !== "assistant") return true;
  const isOpen = message.content.some(
    (part) => part.type === "tool" && !["completed", "error"].includes(part.state.status),
  );
  return message.time.completed !== undefined && !isOpen;
}

export function lastAnswer(messages: readonly SessionMessageInfo[]): string {
  const parts = messages.findLast((message) => message.type === "assistant")?.content ?? [];
  return parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n\n");
}
