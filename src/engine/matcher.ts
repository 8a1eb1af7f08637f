import type { DialectFile } from "../generated/dialect.ts";
import { linearTest } from "./regex.ts";

export type Matcher = (subject: string) => boolean;

/** Throws on a regular expression that is not valid, or whose cost has no bound. */
export function compileMatcher(written: string | undefined, style: DialectFile["matcher"]): Matcher | undefined {
  if (!written || written === "*") return undefined;
  if (style === "names" && /^[\w\s|,-]+$/.test(written)) {
    const names = new Set(written.split(/[|,]/).map((name) => name.trim()));
    return (subject) => names.has(subject);
  }
  // JavaScript has no inline flags, and other engines do.
  const [source, flags] = written.startsWith("(?i)") ? [written.slice(4), "i"] : [written, ""];
  return linearTest(new RegExp(style === "whole" ? `^(?:${source})$` : source, flags));
}
