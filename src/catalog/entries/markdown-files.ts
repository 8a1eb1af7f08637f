import { noFindings } from "../../engine/entry.ts";
import type { Mapped, Scope } from "../../engine/interpreter.ts";
import type { Table } from "../../engine/mapping.ts";
import type { Memo } from "../cache/memo.ts";
import type { Folder } from "../files/folder.ts";
import type { Match } from "../files/walk.ts";
import { mapSource, readSource, type Source } from "./markdown-entries.ts";

/** A body is the end of its file, which is read anyway, so only the offset of its start is remembered. */
type Abridged = Mapped<{ readonly body?: string | number }>;

/** Reads and maps the Markdown files of one place. With a memo, files that are as they were are only read. */
export function mapMarkdownFiles<Fields>(
  folder: Folder,
  table: Table,
  matches: readonly Match[],
  scope: Scope,
  memo?: Memo,
): (Mapped<Fields> & { readonly match: Match })[] {
  const read = matches.flatMap((match) => {
    const source = readSource(folder, table, match, scope);
    return source ? [{ match, source }] : [];
  });
  const sources = read.map(({ source }) => source);
  const entries =
    memo && sources.length > 0
      ? recalled<Fields>(sources, table, scope, memo)
      : sources.map((source) => mapSource<Fields>(source, table, scope));
  return read.flatMap(({ match }, index) => (entries[index] ? [{ ...entries[index], match }] : []));
}

function recalled<Fields>(
  sources: readonly Source[],
  table: Table,
  scope: Scope,
  memo: Memo,
): (Mapped<Fields> | undefined)[] {
  const { findings, format, ...circumstances } = scope;
  const labels = sources.map(({ text: _, ...label }) => label);
  const inputs = [
    JSON.stringify([format.name, format.version, table.id, circumstances, labels]),
    ...sources.map(({ text }) => text),
  ];
  const { entries, diagnostics, trace } = memo.recall(inputs, () => {
    const own = { ...scope, findings: noFindings() };
    return { entries: sources.map((source) => abridged(mapSource(source, table, own), source)), ...own.findings };
  });
  for (const diagnostic of diagnostics) findings.diagnostics.push(diagnostic);
  for (const step of trace) findings.trace.push(step);
  return sources.map((source, index) => restored(entries[index], source) as Mapped<Fields> | undefined);
}

function abridged(mapped: Abridged | undefined, { text }: Source): Abridged | null {
  if (!mapped) return null;
  const { body } = mapped.fields;
  return typeof body === "string" && text.endsWith(body) ? withBody(mapped, text.length - body.length) : mapped;
}

function restored(mapped: Abridged | null | undefined, { text }: Source): Abridged | undefined {
  if (!mapped) return undefined;
  const { body } = mapped.fields;
  return typeof body === "number" ? withBody(mapped, text.slice(body)) : mapped;
}

function withBody(mapped: Abridged, body: string | number): Abridged {
  return { ...mapped, fields: { ...mapped.fields, body } };
}
