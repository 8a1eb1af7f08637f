import type { SyntaxProblem } from "../../documents/document.ts";
import type { KeyPath } from "../../engine/values.ts";
import type { Environment } from "../places.ts";
import { findAdapterEntries, loadedEntry } from "./entries.ts";

export type AdapterOptions =
  | {
      readonly options: unknown;
      readonly file: string;
      /** The line of the setting at `path`, which starts inside the options. */
      line(path: KeyPath): number;
    }
  | { readonly problem: SyntaxProblem; readonly file: string };

/**
 * The options that OpenCode gives the adapter in `directory`. OpenCode skips a config file that it cannot parse, so
 * such a file is a problem only when it seems to hold the entry and no other file does.
 */
export function findAdapterOptions(directory: string, env: Environment): AdapterOptions | undefined {
  const { entries, broken } = findAdapterEntries(directory, env);
  const entry = loadedEntry(entries);
  if (entry) return { options: entry.options, file: entry.file, line: entry.optionLine };
  const suspect = broken.find(({ mentionsAdapter }) => mentionsAdapter);
  return suspect && { problem: suspect.problem, file: suspect.file };
}
