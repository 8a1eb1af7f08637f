import { type Entry, entryAt, refuse } from "../../engine/entry.ts";
import { interpret, type Mapped, type Scope } from "../../engine/interpreter.ts";
import { limits } from "../../engine/limits.ts";
import type { Table } from "../../engine/mapping.ts";
import { fieldName, keysOf, select } from "../../engine/select.ts";
import { isRecord, own } from "../../engine/values.ts";
import type { EnvelopeFields } from "../../generated/catalog.ts";
import { PackageTooLarge } from "../files/folder.ts";

export interface Unpacked {
  readonly envelope?: Mapped<EnvelopeFields>;
  readonly entries: readonly Entry[];
}

/** Splits a JSON or TOML document into its entries, so that each is judged alone. */
export function unpack(document: Entry, table: Table, scope: Scope): Unpacked {
  const envelope = table.envelope && interpret<EnvelopeFields>(table.envelope, document, { ...scope, noun: "file" });
  if (table.envelope && !envelope) return { entries: [] };

  const { entries: paths, groups } = table.locate;
  if (!paths) return { envelope, entries: Array.isArray(document.value) ? members(document) : [document] };

  const selection = select(document, paths);
  if (!selection) return { envelope, entries: [] };
  const collection = entryAt(document, keysOf(selection.source), selection.value);
  const isKeyed = table.fields.some(({ from }) => from.includes("key"));
  if (
    !isRecord(collection.value) &&
    !(Array.isArray(collection.value) && (!isKeyed || collection.value.length === 0))
  ) {
    const subject = fieldName(selection.source) ? `\`${fieldName(selection.source)}\`` : "The file";
    const position = { file: document.file, line: collection.line([]) };
    refuse(
      scope.findings,
      `${table.id}/schema`,
      position,
      `${subject} must hold an object.`,
      "Put each entry under its name.",
    );
    return { entries: [] };
  }

  if (!envelope && selection.source !== "$") reportSiblings(document, fieldName(selection.source), table, scope);

  // Where the document is itself the map, the keys that its envelope reads are not entries.
  const taken = selection.source === "$" ? ["$schema", ...(envelope?.trace ?? []).map(({ field }) => field)] : [];
  const entries = members(collection).filter(({ facts }) => !taken.includes(facts?.key ?? ""));
  return { envelope, entries: groups ? bounded(entries.flatMap((entry) => ungroup(entry, groups))) : entries };
}

/** An entry beside the wrapper, often from a misplaced brace, is read by no one. */
function reportSiblings(document: Entry, wrapper: string, { id }: Table, { findings }: Scope): void {
  for (const { value, facts, line } of members(document)) {
    if (facts?.key === wrapper || !isRecord(value)) continue;
    findings.diagnostics.push({
      rule: `${id}/outside`,
      severity: "warning",
      file: document.file,
      line: line([]),
      message: `\`${facts?.key}\` lies outside \`${wrapper}\`, so it is ignored.`,
      remedy: `Move it inside \`${wrapper}\`, or remove it.`,
    });
  }
}

export function members(collection: Entry): Entry[] {
  const { value } = collection;
  if (Array.isArray(value)) return bounded(value).map((item, index) => entryAt(collection, [index], item));
  return bounded(Object.entries(isRecord(value) ? value : {})).map(([key, item]) => ({
    ...entryAt(collection, [key], item),
    facts: { key },
  }));
}

function bounded<Item>(entries: Item[]): Item[] {
  if (entries.length <= limits.entries) return entries;
  throw new PackageTooLarge(`${limits.entries.toLocaleString("en")} entries in one file`);
}

function ungroup(list: Entry, nestedKey: string): Entry[] {
  const items = Array.isArray(list.value) ? members(list) : [list];
  return items.flatMap((item) => nestedIn(item, nestedKey)).map((entry) => ({ ...entry, facts: list.facts }));
}

function nestedIn(group: Entry, nestedKey: string): Entry[] {
  const { [nestedKey]: nested, ...shared } = isRecord(group.value) ? group.value : {};
  if (!Array.isArray(nested)) return [group];
  return members(entryAt(group, [nestedKey], nested)).map((member) => {
    const { value } = member;
    if (!isRecord(value)) return member;
    const isShared = (key: string): boolean => own(shared, key) !== undefined && own(value, key) === undefined;
    return {
      file: member.file,
      value: { ...shared, ...value },
      line: (path) => (isShared(String(path[0])) ? group : member).line(path),
    };
  });
}
