import type { Edit, Span, Value } from "../slot.ts";

/** Marks the place of a value in code. No real script can hold this character. */
export const hole = "\0";

/** Shell code with a `hole` for each of its values. */
export interface Template {
  readonly code: string;
  readonly values: readonly Value[];
}

/** How the shell reads a hole. Outside quotes it takes any number of `words`, or exactly one `word`. */
export type Quoting = "words" | "word" | "double" | "single" | "escapes" | "comment";

export interface Site {
  readonly at: number;
  readonly value: Value;
  readonly quoting: Quoting;
}

export interface Word extends Span {
  /** Without its quotes. Expansions stay as written. */
  readonly text: string;
  /** The holes of `text`. */
  readonly sites: readonly Site[];
  /** `unquoted` expansions can turn one word into several. */
  readonly expansions: "none" | "quoted" | "unquoted";
}

export interface Command {
  readonly assignments: Word[];
  readonly words: Word[];
  /** The files that it redirects output to. */
  readonly outputs: Word[];
}

/**
 * A place where the script evaluates text: as shell `code`, as an `expression` (arithmetic, or a variable's name,
 * where a subscript can run commands), as a `program` in another language, or as the `operand` of a command whose
 * name is computed, and so may be `eval`.
 */
export interface Evaluation extends Span {
  readonly as: "code" | "expression" | "program" | "operand";
  /** The text may also come from elsewhere in the script, through a variable or a substitution. */
  readonly indirect: boolean;
}

/** An evaluation that any value in the script may reach. */
export function anywhere(as: Evaluation["as"]): Evaluation {
  return { start: 0, end: Number.POSITIVE_INFINITY, as, indirect: true };
}

/** Code that a script holds as text, to be compiled in its own right. */
interface NestedScript extends Span, Template {
  /** Writes the compiled code back. */
  readonly embed: (code: string) => string;
}

/** What reading a template found. */
export interface Outline {
  readonly commands: Command[];
  readonly sites: Site[];
  readonly evaluations: Evaluation[];
  readonly nested: NestedScript[];
  /** Changes to the script's own text that references in its holes need. */
  readonly edits: Edit[];
  /** Data can only flow forward through the text: there is no loop, function or redirected input. */
  forwardOnly: boolean;
  /** A plain POSIX shell would read it differently. */
  needsBash: boolean;
}

/** A script that cannot be split into commands with confidence. */
export class UnreadableScript extends Error {}
