import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { parseJson } from "../../documents/json.ts";
import { parseToml } from "../../documents/toml.ts";
import { type Entry, entryAt, type Findings, refuse } from "../../engine/entry.ts";
import { isRecord, own } from "../../engine/values.ts";
import { members } from "../entries/json-entries.ts";
import { canonical } from "../files/containment.ts";
import { type Fault, faults, reportFault, unreadable } from "../files/faults.ts";
import { Folder } from "../files/folder.ts";
import { toEntry } from "../files/read.ts";

/** One of another tool's files, or nothing when it is blank or broken. */
export function readStateFile(file: string, findings: Findings): Entry | undefined {
  const text = textOf(file);
  if (typeof text !== "string") return reportFault(findings, text, { file, line: 1 });
  if (text.trim() === "") return undefined;
  const document = toEntry(file.endsWith(".toml") ? parseToml(text) : parseJson(text), file, findings);
  return !document || isRecord(document.value) ? document : reportShape(document, "The file", "an object", findings);
}

/**
 * The members of each map or list that `keys` lead to. The key that `*` stood for is their fact `parent`. What stands
 * in the place of such a map is reported, and added to `misshapen`.
 */
export function entriesAt(
  entry: Entry,
  keys: readonly string[],
  findings: Findings,
  misshapen: Entry[],
  subject = "The file",
): Entry[] {
  const { value, facts } = entry;
  const [key, ...rest] = keys;
  if (value === undefined || value === null) return [];
  if (!isRecord(value) && !(key === undefined && Array.isArray(value))) {
    misshapen.push(entry);
    return reportShape(entry, subject, key === undefined ? "an object or a list" : "an object", findings) ?? [];
  }
  if (key === undefined) return members(entry).map((member) => ({ ...member, facts: { ...facts, ...member.facts } }));

  const map = isRecord(value) ? value : {};
  return (key === "*" ? Object.keys(map) : [key]).flatMap((name) => {
    const inner = { ...entryAt(entry, [name], own(map, name)), facts: key === "*" ? { parent: name } : facts };
    return entriesAt(inner, rest, findings, misshapen, `\`${name}\``);
  });
}

/** These files are the user's, so unlike a plugin's they may be links to anywhere. */
function textOf(file: string): string | Fault {
  try {
    if (!statSync(file).isFile()) return notAFile;
  } catch (error) {
    return unreadable(error);
  }
  return new Folder(dirname(file)).read({ name: basename(file), path: file, realPath: canonical(file), type: "file" });
}

const notAFile: Fault = { ...faults.special, message: "This is not a regular file." };

function reportShape({ file, line }: Entry, subject: string, shape: string, findings: Findings): undefined {
  const message = `${subject} must hold ${shape}.`;
  return refuse(findings, "installed/shape", { file, line: line([]) }, message, "Correct it.");
}
