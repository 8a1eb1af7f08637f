import type { ToolRule } from "../generated/catalog.ts";

/** Whether a command fits a pattern in which `*` stands for any text. `git *` also fits a bare `git`. */
export function matchesCommand(pattern: string, command: string): boolean {
  return (
    matchesWildcards(pattern, command) || (pattern.endsWith(" *") && matchesWildcards(pattern.slice(0, -2), command))
  );
}

/** Whether the rules allow the shell tool every one of these commands. */
export function coversCommands(rules: readonly ToolRule[], commands: readonly string[]): boolean {
  const patterns = rules
    .filter(({ tool, server }) => server === undefined && matchesWildcards(tool, "shell"))
    .map(({ pattern = "*" }) => pattern);
  return (
    patterns.length > 0 && commands.every((command) => patterns.some((pattern) => matchesCommand(pattern, command)))
  );
}

/** Taking the first occurrence of each piece is always right, so nothing backtracks. */
function matchesWildcards(pattern: string, text: string): boolean {
  const [first = "", ...pieces] = pattern.split("*");
  const last = pieces.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;

  let at = first.length;
  for (const piece of pieces) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}
