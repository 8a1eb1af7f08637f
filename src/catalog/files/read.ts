import type { Document, Parsed } from "../../documents/document.ts";
import { parseJson } from "../../documents/json.ts";
import { withLineFeeds } from "../../documents/location.ts";
import { type Entry, type Findings, refuse } from "../../engine/entry.ts";
import { reportFault } from "./faults.ts";
import type { Folder, Item } from "./folder.ts";

export function readText(folder: Folder, item: Item, findings: Findings): string | undefined {
  const position = { file: item.path, line: 1 };
  if (item.type === "directory") {
    return refuse(
      findings,
      "files/wrong-kind",
      position,
      "This is a folder where a file belongs.",
      "Replace it with a file.",
    );
  }
  const text = item.type === "fault" ? item.fault : folder.read(item);
  return typeof text === "string" ? withLineFeeds(text) : reportFault(findings, text, position);
}

/** The parsed file as an entry, or nothing once its syntax error is reported. */
export function toEntry<Result extends Document>(
  { document, problem }: Parsed<Result>,
  file: string,
  findings: Findings,
): (Entry & Result) | undefined {
  if (problem) return refuse(findings, "files/syntax", { file, line: problem.line }, problem.message, problem.remedy);
  return { ...document, line: (path) => document.line(path), file };
}

export function readJson(folder: Folder, item: Item, findings: Findings): Entry | undefined {
  const text = readText(folder, item, findings);
  return text === undefined ? undefined : toEntry(parseJson(text), item.path, findings);
}
