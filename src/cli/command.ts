import type { Caller } from "../manager/caller.ts";
import type { View } from "../report/view.ts";

export interface Flag {
  /** Without the leading `--`. */
  readonly name: string;
  /** The placeholder of its value in help. Absent, the flag is a switch. */
  readonly value?: string;
  readonly summary: string;
  readonly repeats?: boolean;
}

export interface Operand {
  readonly name: string;
  readonly summary: string;
  readonly required?: boolean;
  readonly repeats?: boolean;
}

export interface Input {
  readonly operands: readonly string[];
  /** The flags that were given, each with its values. */
  readonly flags: ReadonlyMap<string, readonly string[]>;
}

export interface Outcome {
  /** What `--json` prints. */
  readonly data: object;
  render(view: View): string;
  /** The command ran to its end and found a fault, so its output stands and the exit status is 1. */
  readonly foundFault?: boolean;
  /** The command did nothing, and its output helps to say why. Both go to stderr. */
  readonly error?: string;
  /** The command ran a program, whose stdout is what it renders and whose exit status is its own. */
  readonly relayed?: { readonly stderr: string; readonly exitCode: number };
  /** A question for the terminal, asked once the output has been printed. */
  readonly sequel?: () => Promise<Outcome>;
}

export interface Command {
  /** One word, or two for a command in a group. */
  readonly name: string;
  readonly summary: string;
  readonly details?: string;
  /** Of several, only the last may repeat. */
  readonly operand?: Operand | readonly Operand[];
  readonly flags?: readonly Flag[];
  readonly examples?: readonly (readonly [words: string, purpose: string])[];
  /** Throws an error whose message tells the user the cause and the remedy. */
  run(input: Input, caller: Caller): Promise<Outcome>;
}

export const commonFlags: readonly Flag[] = [
  { name: "json", summary: "Print one JSON object" },
  { name: "help", summary: "Show the command's help" },
];
