import { relative } from "node:path";
import { isInside } from "../../catalog/files/containment.ts";
import { impartialLoading } from "../../catalog/loading.ts";
import { type Identity, identify } from "../../catalog/plugins/identity.ts";
import { readSettings } from "../../catalog/settings.ts";
import { type Findings, noFindings } from "../../engine/entry.ts";
import type { Format } from "../../engine/mapping.ts";
import { own } from "../../engine/values.ts";
import type { Caller } from "../caller.ts";
import type { Site } from "./tree.ts";

/** The one exception to impartial loading: a rejected plugin may load in the format that the user picks. */
export function inChosenFormat(
  { candidate, name }: Identity,
  { options, directory, env }: Caller,
): Identity | undefined {
  const settings = readSettings(options, directory, env, noFindings()) ?? {};
  const isEnabled = (format: Format): boolean => own(settings.formats, format.name) !== false;
  const identity = identify(candidate, { ...impartialLoading(directory), settings, isEnabled });
  return identity && { ...identity, name };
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
