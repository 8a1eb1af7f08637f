import type { Kind } from "../generated/mapping.ts";

/** The kinds that are read and listed but do not run, each with what the user is told. */
export const dormantKinds = {
  lsp: "Its language servers do not run: OpenCode has no LSP client.",
  workflows: "Its workflows do not run: they are scripts for another tool's runtime.",
  themes: "Its themes are not applied: a plugin cannot add a theme to OpenCode.",
  channels: "Its channels are silent: OpenCode does not pass on messages that a server pushes.",
} as const satisfies Partial<Record<Kind, string>>;

export type DormantKind = keyof typeof dormantKinds;

/** Session defaults are no component, and their rows report each one. */
export function isDormant(kind: Kind): boolean {
  return kind in dormantKinds || kind === "defaults";
}
