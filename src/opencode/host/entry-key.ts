import { createHash } from "node:crypto";

/** The key of a component's instruction entry. OpenCode allows few of an id's characters there. */
export function entryKey(kind: "rule" | "hook", id: string): string {
  return `${kind}.${createHash("sha256").update(id).digest("hex").slice(0, 12)}`;
}
