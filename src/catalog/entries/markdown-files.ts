import { noFindings } from "../../engine/entry.ts";
import type { Mapped, Scope } from "../../engine/interpreter.ts";
import type { Table } from "../../engine/mapping.ts";
import type { Diagnostic, Step } from "../../generated/catalog.ts";
import type { Memo } from "../cache/memo.ts";
import type { Folder } from "../files/folder.ts";
import type { Match } from "../files/walk.ts";
import { mapSource, readSource, type Source } from "./markdown-entries.ts";

/** A body is the end of its file, which is read anyway, so only the offset of its start is remembered. */
type Abridged = Mapped<{ readonly body?: string | number }>;

/** What one file gave. Only a refused one needs a trace apart from its entry's. */
interface FileRecord {
  readonly mapped?: Abridged;
  readonly diagnostics: readonly Diagnostic[];
  readonly trace?: readonly Step[];
}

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
  const records = memo.recall(inputs, () => sources.map((source) => recordOf(source, table, scope)));
  return records.map(({ mapped, diagnostics, trace = mapped?.trace ?? [] }, index) => {
    for (const diagnostic of diagnostics) findings.diagnostics.push(diagnostic);
    findings.trace.push(...trace);
    const start = mapped?.fields.body;
    const whole = mapped && typeof start === "number" ? withBody(mapped, sources[index]?.text.slice(start)) : mapped;
    return whole as Mapped<Fields> | undefined;
  });
}

function recordOf(source: Source, table: Table, scope: Scope): FileRecord {
  const findings = noFindings();
  const mapped = mapSource<{ body?: string }>(source, table, { ...scope, findings });
  if (!mapped) return findings;
  const [{ text }, { body }] = [source, mapped.fields];
  const isEnd = body !== undefined && text.endsWith(body);
  return { mapped: isEnd ? withBody(mapped, text.length - body.length) : mapped, diagnostics: findings.diagnostics };
}

function withBody(mapped: Abridged, body?: string | number): Abridged {
  return { ...mapped, fields: { ...mapped.fields, body } };
}
