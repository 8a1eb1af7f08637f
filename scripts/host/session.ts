import { setTimeout as sleep } from "node:timers/promises";
import type {
  PermissionReply,
  PermissionRequest,
  SessionInboxInfo,
  SessionInfo,
  SessionMessageInfo,
  SessionPromptInput,
} from "@opencode/client";
import type { Location } from "./location.ts";

export interface TurnOptions extends Partial<Pick<SessionPromptInput, "files" | "skills">> {
  /** The user's answer to permission prompts, a subagent's included. The default, `reject`, ends the turn. */
  readonly answer?: PermissionReply | ((request: PermissionRequest) => PermissionReply);
}

export interface Turn {
  /** The permission prompts that the user saw, in order. */
  readonly asked: PermissionRequest[];
}

export class Session {
  constructor(
    private readonly location: Location,
    readonly id: string,
  ) {}

  /** Sends a message and waits for the turn to end. */
  prompt(text: string, { answer, ...attachments }: TurnOptions = {}): Promise<Turn> {
    return this.turn("/prompt", { text, ...attachments }, answer);
  }

  /** Runs `/name text` and waits for any turn that it starts. A command that fails throws, with its message. */
  command(name: string, text = "", { answer, ...attachments }: TurnOptions = {}): Promise<Turn> {
    return this.turn("/command", { name, text, ...attachments }, answer);
  }

  /** Resolves once the session is idle. */
  wait(): Promise<void> {
    return this.location.server.request("POST", `/experimental/session/${this.id}/wait`);
  }

  info(): Promise<SessionInfo> {
    return this.request("GET", "");
  }

  /** What awaits the next turn. A command's report is here, with what the user sees in `payload.description`. */
  inbox(): Promise<SessionInboxInfo[]> {
    return this.request("GET", "/inbox");
  }

  messages(): Promise<SessionMessageInfo[]> {
    return this.request("GET", "/message?order=asc");
  }

  /** Calls an endpoint under `/session/<id>`, and waits for no turn. */
  request<T = void>(method: string, path: string, body?: unknown): Promise<T> {
    return this.location.server.request(method, `/session/${this.id}${path}`, body);
  }

  private async turn(path: string, body: unknown, answer: TurnOptions["answer"] = "reject"): Promise<Turn> {
    const asked: PermissionRequest[] = [];
    const ended = this.request("POST", path, body)
      .then(() => this.wait())
      .then(() => true);
    // A failure is thrown by the race below, even if it comes while a prompt is being answered.
    ended.catch(() => {});
    while (!(await Promise.race([ended, sleep(25, false)]))) {
      // One at a time, as an answer can settle other prompts too.
      const [request] = await this.location.permissionRequests();
      if (!request) continue;
      asked.push(request);
      const decision = typeof answer === "function" ? answer(request) : answer;
      await new Session(this.location, request.sessionID).request("POST", `/permission/${request.id}/reply`, {
        decision,
      });
    }
    return { asked };
  }
}
