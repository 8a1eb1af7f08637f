import { looseEntry } from "../engine/projection.ts";
import { sections } from "./formats.ts";
import { objectionsTo } from "./host-rules.ts";

const longestName = 64;

/** Lowercase letters and digits with single hyphens between them, which every format takes as any name. */
export function slug(text: string): string {
  const words =
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  return words.join("-").slice(0, longestName).replace(/-$/, "");
}

/** A name after `text` that no host keeps for itself. */
export function freeName(text: string, kind: "manifest" | "marketplace"): string {
  const objections = (name: string): number =>
    sections("host").flatMap((host) => objectionsTo(looseEntry({ name }), kind, host)).length;
  const fallback = kind === "manifest" ? "my-plugin" : "my-plugins";
  // A document that holds only a name draws objections to what it lacks as well, whatever the name.
  const isFree = (name: string): boolean => objections(name) <= objections(fallback);
  return (slug(text) ? [text, `my-${text}`].map(slug).find(isFree) : undefined) ?? fallback;
}
