import { setImmediate } from "node:timers/promises";
import type { Scope } from "../catalog/packages/scope.ts";
import type { Environment } from "../catalog/places.ts";
import type { Blurb } from "../generated/packages.ts";

/** A person who is watching, and can be asked. */
export interface Terminal {
  /** Replaces the line that says what is going on. The empty string clears it. */
  progress(text: string): void;
  /** The names that the user picks; none if they back out. */
  pick(question: string, choices: readonly Blurb[]): Promise<readonly string[]>;
  /** Shows text, already made harmless, that ends in a question. Anything but a typed yes is a no. */
  confirm(question: string, signal?: AbortSignal): Promise<boolean>;
}

/** All that a command may know of who runs it. It never reads `process`, which in OpenCode is the server's. */
export interface Caller {
  readonly directory: string;
  readonly env: Environment;
  /** The adapter's options as the host gave them. Absent, they are read from OpenCode's config files. */
  readonly options?: unknown;
  /** It reloads OpenCode's plugins afterwards, so the user need not. */
  readonly rescans?: boolean;
  readonly terminal?: Terminal;
  /** What `trust` last showed of each plugin, by name, for a caller whose `--yes` comes in a second command. */
  readonly reviewed?: Map<string, string>;
  /** Stops a fetch or a wait. A change to the disk that has begun runs to its end. */
  readonly signal?: AbortSignal;
}

/** A caller at work on one scope. */
export interface Job extends Caller {
  readonly scope: Scope;
  /** The project, when it is exactly this folder rather than `directory` and its parents. */
  readonly project?: string;
}

/** Throws if the caller wants to stop. Work on local files never waits, so a signal needs this turn to arrive. */
export async function heedInterruption({ signal }: Caller): Promise<void> {
  await setImmediate();
  signal?.throwIfAborted();
}
