import { type Scope, scopeFlag } from "../catalog/packages/scope.ts";
import { shellWord } from "../catalog/remedies/shell-word.ts";
import { messageOf } from "../engine/errors.ts";

/** A command for the user to run next, in quotes. */
export function command(words: string, operand?: string, scope?: Scope): string {
  const rest = (operand === undefined ? "" : ` ${shellWord(operand)}`) + (scope ? scopeFlag(scope) : "");
  return `"oc-agent-plugins ${words}${rest}"`;
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

const remedies: Readonly<Record<string, string>> = {
  ENOSPC: "The disk is full. Free some space and try again.",
  EDQUOT: "The disk quota is used up. Free some space and try again.",
  EACCES: "Check its permissions and try again.",
  EPERM: "Check its permissions and try again.",
  EROFS: "The file system is read-only. Choose another scope.",
  EXDEV: "The scope's folder must be on the same disk as the folder that holds it.",
};

/** An error's message, which for the system's own errors lacks the next step. */
export function explain(error: unknown): string {
  if (error instanceof Error && error.name === "AbortError") return "Interrupted. Each package is whole.";
  const message = messageOf(error);
  const remedy = remedies[codeOf(error) ?? ""];
  return remedy ? `${message}. ${remedy}` : message;
}
