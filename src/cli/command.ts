import type { Environment } from "../catalog/places.ts";
import type { View } from "../report/view.ts";

export interface Flag {
  /** Without the leading `--`. */
  readonly name: string;
  /** The placeholder of its value in help. Absent, the flag is a switch. */
  readonly value?: string;
  readonly summary: string;
}

export interface Operand {
  readonly name: string;
  readonly summary: string;
  readonly repeats?: boolean;
}

export interface Input {
  readonly operands: readonly string[];
  /** The flags that were given. A switch has the empty string as its value. */
  readonly flags: ReadonlyMap<string, string>;
}

/** What a command may know of its caller. It never reads `process`, which in OpenCode is the server's. */
export interface Context {
  readonly directory: string;
  readonly env: Environment;
}

export interface Outcome {
  /** What `--json` prints. */
  readonly data: object;
  render(view: View): string;
  /** The command ran to its end and found a fault, so its output stands and the exit status is 1. */
  readonly foundFault?: boolean;
}

export interface Command {
  readonly name: string;
  readonly summary: string;
  readonly details?: string;
  readonly operand?: Operand;
  readonly flags?: readonly Flag[];
  readonly examples?: readonly (readonly [words: string, purpose: string])[];
  /** Throws an error whose message tells the user the cause and the remedy. */
  run(input: Input, context: Context): Promise<Outcome>;
}

export const commonFlags: readonly Flag[] = [
  { name: "json", summary: "Print one JSON object" },
  { name: "help", summary: "Show the command's help" },
];
