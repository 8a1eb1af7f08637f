interface ChatMessage {
  readonly role: "system" | "user" | "assistant" | "tool";
  readonly content?: string | null | readonly { readonly text?: string }[];
}

interface ChatTool {
  readonly name: string;
  readonly description: string;
  readonly parameters: unknown;
}

/** The body of an OpenAI chat completion request. */
export interface ChatBody {
  readonly model: string;
  readonly messages: readonly ChatMessage[];
  readonly tools?: readonly { readonly function: ChatTool }[];
}

/** What the model was sent, as plain text. */
export interface ModelRequest {
  /** The id without its provider, such as `m1`. */
  readonly model: string;
  readonly system: string;
  /** Each user message so far, oldest first. */
  readonly user: string[];
  /** Each tool result so far, oldest first. */
  readonly toolResults: string[];
  /** The tools on offer, by name. */
  readonly tools: Record<string, ChatTool>;
  readonly body: ChatBody;
}

export function readRequest(body: ChatBody): ModelRequest {
  const textsOf = (role: ChatMessage["role"]): string[] =>
    body.messages.filter((message) => message.role === role).map(textOf);
  return {
    model: body.model,
    system: textsOf("system").join("\n"),
    user: textsOf("user"),
    toolResults: textsOf("tool"),
    tools: Object.fromEntries((body.tools ?? []).map((tool) => [tool.function.name, tool.function])),
    body,
  };
}

function textOf({ content }: ChatMessage): string {
  return typeof content === "string" ? content : (content ?? []).map(({ text }) => text ?? "").join("\n");
}
