import { setTimeout as sleep } from "node:timers/promises";
import type { Plugin } from "@opencode/plugin";
import type { Script } from "../skills/script.ts";
import type { Selection } from "./commands/selection.ts";
import type { Limit } from "./limits/limit.ts";

/** What the adapter remembers about one session. */
export class SessionState {
  /** The notice that something needs the user has been shown. */
  noticed = false;
  /** A notice waits in the inbox for the next message. */
  noticeWaits = false;
  /** Ids of the rules that a file has switched on. */
  readonly rules = new Set<string>();
  /** The limits of the skills and commands invoked since the user's last message. */
  limits: Promise<readonly Limit[]> | undefined;
  /** The limits that each message brings, by its id, until it reaches the model. */
  readonly undelivered = new Map<string, Limit[]>();
  /** Whether each tool call of this step, by its id, only reads a plugin's own files. */
  readonly readsPlugin = new Map<string, boolean>();
  /** The command lines that wait for the user's answer, by the id of their tool call. */
  readonly asking = new Map<string, readonly string[]>();
  /** The skills' scripts that are about to run, each with the input that asked for it, by the id of its tool call. */
  readonly scripts = new Map<string, Script & { readonly input: unknown }>();
  /** The model or agent that a command has borrowed. */
  selection: Selection | undefined;
  /** Ends when the last command that needs a turn to itself has had it. */
  lastTurn: Promise<void> | undefined;
  private running = new AbortController();

  /** Aborts when the session is interrupted, deleted or unloaded. */
  get signal(): AbortSignal {
    return this.running.signal;
  }

  interrupt(): void {
    this.running.abort();
    this.running = new AbortController();
  }
}

const mostSessions = 1000;

/** The state of the sessions used most recently. */
export class Sessions {
  private readonly states = new Map<string, SessionState>();

  peek(id: string): SessionState | undefined {
    return this.states.get(id);
  }

  of(id: string): SessionState {
    const state = this.states.get(id) ?? new SessionState();
    this.states.delete(id);
    this.states.set(id, state);
    const [oldest = id] = this.states.keys();
    if (this.states.size > mostSessions) this.forget(oldest);
    return state;
  }

  forget(id: string): void {
    this.states.get(id)?.interrupt();
    this.states.delete(id);
  }

  /** Also gives back what commands have borrowed, which would otherwise stay selected for good. */
  async forgetAll(): Promise<void> {
    const states = [...this.states.values()];
    this.states.clear();
    for (const state of states) state.interrupt();
    await Promise.allSettled(states.map(({ selection }) => selection?.end()));
  }
}

/** OpenCode has no such query, but waiting for an idle session ends at once. */
export function isIdle({ session }: Plugin.Context, sessionID: string): Promise<boolean> {
  return Promise.race([session.wait({ sessionID }).then(() => true), sleep(50, false)]);
}
