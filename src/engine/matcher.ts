import type { DialectFile } from "../generated/dialect.ts";

export type Matcher = (subject: string) => boolean;

/** Throws on a regular expression that is not valid. */
export function compileMatcher(written: string | undefined, style: DialectFile["matcher"]): Matcher | undefined {
  if (!written || written === "*") return undefined;
  if (style === "names" && /^[\w\s|,-]+$/.test(written)) {
    const names = new Set(written.split(/[|,]/).map((name) => name.trim()));
    return (subject) => names.has(subject);
  }
  // JavaScript has no inline flags, and other engines do.
  const pattern = written.startsWith("(?i)") ? new RegExp(written.slice(4), "i") : new RegExp(written);
  return (subject) => pattern.test(subject);
}
