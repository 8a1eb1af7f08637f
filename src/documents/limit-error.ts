import { limits } from "../engine/limits.ts";
import type { Document, Parsed, SyntaxProblem } from "./document.ts";

/** Abandons a parse from any depth. It never leaves this folder: `withinLimits` makes it a problem. */
class LimitError extends Error {
  constructor(readonly problem: SyntaxProblem) {
    super(problem.message);
  }
}

export function withinLimits<Result extends Document>(parse: () => Parsed<Result>): Parsed<Result> {
  try {
    return parse();
  } catch (error) {
    if (error instanceof LimitError) return { problem: error.problem };
    throw error;
  }
}

export function nestedTooDeep(line: number): Error {
  return new LimitError({
    line,
    message: `Values are nested deeper than the limit of ${limits.nesting} levels.`,
    remedy: "Flatten the structure.",
  });
}

export function tooMany(parts: "values" | "tokens", line: number): Error {
  return new LimitError({
    line,
    message: `The file holds more than the limit of ${limits.values.toLocaleString("en")} ${parts}.`,
    remedy: "Split it or make it smaller.",
  });
}

export function frontmatterTooLarge(line: number): Error {
  return new LimitError({
    line,
    message: `The frontmatter is larger than the limit of ${limits.frontmatterBytes / 1024} KiB.`,
    remedy: "Move long text into the body, below the closing --- line.",
  });
}

export function aliasesTooLarge(line: number): Error {
  return new LimitError({
    line,
    message: `YAML aliases repeat more than the limit of ${limits.frontmatterBytes / 1024} KiB.`,
    remedy: "Use fewer aliases, and none inside the value that it names.",
  });
}
