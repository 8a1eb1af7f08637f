import { paragraphs, printable, wrap } from "../../report/text.ts";
import { paint, place, room, shortPath, type View } from "../../report/view.ts";
import { programName } from "../program.ts";
import type { CopyChange } from "./adapter-copy.ts";

/** `skipped`: a config other than the global one already loads another copy. */
export type EntryChange = "added" | "repaired" | "unchanged" | "skipped";

/** An entry in a config file or, with no line, a link in a plugins folder. */
export interface Mention {
  readonly file: string;
  readonly line?: number;
  readonly package: string;
}

export interface SetupResult {
  readonly version: string;
  readonly folder: string;
  readonly copy: CopyChange;
  readonly change: EntryChange;
  /** What makes OpenCode load the adapter. */
  readonly entry: Mention;
  /** Entries for other copies, whose options OpenCode drops. */
  readonly ignored: readonly Mention[];
  readonly pluginFolder: string;
}

export function describeSetup(result: SetupResult, view: View): string {
  const block = (sentences: readonly string[]): string =>
    sentences.flatMap((sentence) => wrap(sentence, room(view, 0))).join("\n");
  return paragraphs(
    block([copySentence(result, view), ...entrySentences(result, view)]),
    paint(view, "caution", block(result.ignored.map((other) => ignoredSentence(other, result, view)))),
    block([
      `Next: put a plugin's folder in ${shortPath(view, result.pluginFolder)}, or in a project's .agents/plugins.`,
      `Then run /agent-plugins in OpenCode, or "${programName} inspect" here, to see what loads.`,
    ]),
  );
}

function copySentence({ copy, version, folder }: SetupResult, view: View): string {
  const where = shortPath(view, folder);
  return {
    created: `Copied ${programName} ${version} to ${where}.`,
    updated: `Updated the copy in ${where} to ${version}.`,
    unchanged: `The copy in ${where} is up to date (${version}).`,
  }[copy];
}

function entrySentences({ change, entry, folder }: SetupResult, view: View): string[] {
  const where = place(view, entry.file, entry.line);
  const switchOver =
    entry.line === undefined
      ? "remove that link and run setup again"
      : `change its package to ${printable(JSON.stringify(folder))}`;
  switch (change) {
    case "added":
      return [`Added it to OpenCode's config at ${where}.`];
    case "repaired":
      return [`The entry at ${where} led to nothing that OpenCode can load. It now names this copy, with its options.`];
    case "skipped":
      return [
        `The global config is unchanged: ${where} already has the adapter, and a second copy would cost it its options.`,
        `To have it in every project, ${switchOver}${entry.line === undefined ? "" : " and run setup again"}.`,
      ];
    case "unchanged":
      return [
        `OpenCode already has the adapter at ${where}, so its config is unchanged.`,
        ...(entry.package === folder ? [] : [`That is ${printable(entry.package)}. To use this copy, ${switchOver}.`]),
      ];
  }
}

function ignoredSentence(other: Mention, { entry }: SetupResult, view: View): string {
  const fault = `${place(view, other.file, other.line)} names another copy, which OpenCode ignores.`;
  if (other.line === undefined) return `${fault} Remove that link.`;
  const takeOver =
    entry.line === undefined
      ? `remove the link ${shortPath(view, entry.file)}`
      : `change its package to ${printable(JSON.stringify(entry.package))}`;
  return `${fault} Remove it or, to use its options, ${takeOver}.`;
}
