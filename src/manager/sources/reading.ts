import { relative } from "node:path";
import { isInside } from "../../catalog/files/containment.ts";
import type { Loading } from "../../catalog/loading.ts";
import { type Findings, noFindings } from "../../engine/entry.ts";
import type { Site } from "./tree.ts";

/** Reads plugins under no one's settings, so that a source gives the same package to everyone on a team. */
export function impartialLoading(directory: string): Loading {
  const { platform } = process;
  return {
    directory,
    env: {},
    platform,
    settings: {},
    dataRoot: directory,
    findings: noFindings(),
    isEnabled: () => true,
  };
}

/** Each error as sentences, with its file as the source's own users know it. */
export function errorsIn({ diagnostics }: Findings, { tree }: Site): string[] {
  return diagnostics
    .filter(({ severity }) => severity === "error")
    .map(({ file = tree.root, line, message, remedy = "" }) => {
      const shown = tree.commit && isInside(tree.root, file) ? relative(tree.root, file) || "." : file;
      return `${shown}${line ? `:${line}` : ""}: ${message} ${remedy}`.trim();
    });
}
