/** Carries the plan as JSON. Anyone on the machine can read a command line, and a plan holds secrets. */
export const planVariable = "OC_AGENT_PLUGINS_BRIDGE";

/** The server that a bridge stands for. */
export type Plan = SsePlan | StdioPlan;

export interface SsePlan {
  readonly url: string;
  readonly headers: Record<string, string>;
}

export interface StdioPlan {
  readonly command: string;
  readonly args: string[];
  readonly cwd: string;
  /** All that it sees, beyond the SDK's base set. */
  readonly env: Record<string, string>;
  /** Values that must stay out of OpenCode's log. */
  readonly secrets: readonly string[];
}
