import { setMaxListeners } from "node:events";
import type { Model } from "@opencode/plugin";
import type { Call } from "../../hooks/views.ts";

/** A tool call between its start and its end. */
export interface PendingCall extends Call {
  /** OpenCode's id, which the calls inside Code Mode share with their script. */
  readonly hostId: string;
  readonly startedAt: number;
  /** What its hooks want of its permission prompt. */
  prompt?: "skip" | "force";
  /** The user has approved this very call. */
  isConfirmed?: boolean;
}

export class Interrupted extends Error {}

/** What hooks need to know about one session. */
export class HookSession {
  readonly startedAt = Date.now();
  readonly root: HookSession;
  agent: string | undefined;
  model: Model.Ref | undefined;
  /** The id of the user's latest message. */
  turn: string | undefined;
  /** How the session began, settled at its first prompt. */
  beginning: Promise<"startup" | "resume"> | undefined;
  /** The start hooks that have run or are running, by plugin. */
  readonly starts = new Map<string, Promise<unknown>>();
  /** The skills and commands whose own hooks are on. */
  readonly skills = new Set<string>();
  /** The hooks that run once and have. */
  readonly spent = new Set<string>();
  /** The hooks whose failure the user has been told of. */
  readonly failures = new Set<string>();
  /** How often each plugin has continued this turn. */
  readonly loops = new Map<string, number>();
  /** The same, since the last tool call. */
  readonly idleLoops = new Map<string, number>();
  /** How often each plugin's background stop hooks have woken the model since the user's last message. */
  readonly wakes = new Map<string, number>();
  /** Context that came too late to be stored, by the message that it follows in every request. */
  readonly asides = new Map<string, string>();
  /** What each plugin's hooks have set for its later ones. */
  readonly environments = new Map<string, Record<string, string>>();
  calls: PendingCall[] = [];
  /** The calls that have ended since the last request. */
  batch: Call[] = [];
  /** Context from background hooks, until there is a message that it can ride on. */
  mail: string[] = [];
  /** A hook has ended the turn, which takes effect before the next request. */
  isHalted = false;
  isCompacting = false;
  private running = newController();

  constructor(
    readonly id: string,
    readonly parent: HookSession | undefined,
    /** It does the work of an `agent` hook, so no hook runs for it. */
    readonly isJudge: boolean,
  ) {
    this.root = parent?.root ?? this;
  }

  get signal(): AbortSignal {
    return this.running.signal;
  }

  /** Ends the hooks that are running. */
  cancel(): void {
    this.running.abort(new Interrupted("Its hooks were interrupted."));
    this.running = newController();
  }

  hasSkill(id: string): boolean {
    return this.skills.has(id) || (this.parent?.hasSkill(id) ?? false);
  }
}

function newController(): AbortController {
  const controller = new AbortController();
  // Each running hook listens.
  setMaxListeners(0, controller.signal);
  return controller;
}
