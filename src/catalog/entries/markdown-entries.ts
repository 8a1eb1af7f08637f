import { parseMarkdown } from "../../documents/markdown.ts";
import { parseYaml } from "../../documents/yaml.ts";
import { type Entry, refuse } from "../../engine/entry.ts";
import { interpret, type Mapped, type Scope } from "../../engine/interpreter.ts";
import { knownKeys } from "../../engine/keys.ts";
import type { Sheet, Table } from "../../engine/mapping.ts";
import { isRecord } from "../../engine/values.ts";
import type { InlineFields } from "../../generated/catalog.ts";
import type { Folder, Item } from "../files/folder.ts";
import { readText, toEntry } from "../files/read.ts";
import type { Match } from "../files/walk.ts";
import { declaredPath } from "./locations.ts";

/** All that mapping a file takes from the disk. */
export interface Source {
  readonly file: string;
  /** With line feeds only, as its body will be. */
  readonly text: string;
  readonly facts: Match["facts"];
  readonly sidecar?: Pick<Source, "file" | "text">;
}

/** Reads one Markdown file, with the sidecar beside it. */
export function readSource(folder: Folder, table: Table, match: Match, scope: Scope): Source | undefined {
  const read = (item: Item | undefined): Source["sidecar"] => {
    const text = item && readText(folder, item, scope.findings);
    return item && text !== undefined ? { file: item.path, text } : undefined;
  };
  const main = read(match.item);
  if (!main) return scope.witness?.miss(match.item.path, match.facts);
  const sidecar = table.sidecar && read(folder.find(table.sidecar.path, match.parent));
  return { ...main, facts: match.facts, sidecar };
}

/** Its results are cached, so it must look at nothing but its arguments. */
export function mapSource<Fields>(source: Source, table: Table, scope: Scope): Mapped<Fields> | undefined {
  const { file, text, facts, sidecar } = source;
  const entry = markdownEntry(text, file, facts, table, scope);
  const mapped = entry ? interpret<Fields>(table, entry, scope) : scope.witness?.miss(file, facts);
  if (!mapped || !table.sidecar || !sidecar) return mapped;

  const extra = sidecarEntry(sidecar.text, sidecar.file, table.sidecar, scope);
  const overlay = extra && interpret<Partial<Fields>>(table.sidecar, extra, { ...scope, overlay: true });
  return overlay && overlaid(mapped, overlay);
}

/** Maps one entry that a manifest describes, whose Markdown is in the manifest too or in a file that it names. */
export function mapInlineMarkdown<Fields>(
  folder: Folder,
  table: Table,
  sheet: Sheet,
  inline: Entry,
  scope: Scope,
): Mapped<Fields> | undefined {
  const overlay = interpret<Partial<Fields> & InlineFields>(sheet, inline, { ...scope, overlay: true });
  if (!overlay) return undefined;
  const { source, content, ...fields } = overlay.fields;
  const facts = inline.facts ?? {};

  let mapped: Mapped<Fields> | undefined;
  if (content !== undefined) {
    const entry = markdownEntry(content, inline.file, facts, table, scope);
    mapped = entry && interpret(table, { ...entry, line: () => overlay.line, bodyLine: overlay.line }, scope);
  } else if (source !== undefined) {
    const [location] = declaredPath(folder, source, overlay, scope.findings);
    const file = location && readSource(folder, table, { ...location, facts }, scope);
    mapped = file && mapSource(file, table, scope);
  } else {
    refuse(
      scope.findings,
      `${sheet.id}/schema`,
      overlay,
      `This ${scope.noun} has no text and names no file.`,
      "Give it one of the two.",
    );
  }
  return mapped && overlaid(mapped, { ...overlay, fields });
}

function markdownEntry(
  text: string,
  file: string,
  facts: Entry["facts"],
  sheet: Sheet,
  scope: Scope,
): Entry | undefined {
  const entry = toEntry(parseMarkdown(text, knownKeys(sheet)), file, scope.findings);
  return entry && { ...entry, facts: { ...facts, body: entry.body } };
}

/** A sidecar is written as loosely as frontmatter, and one bad line must not hide a restriction on another. */
function sidecarEntry(text: string, file: string, sheet: Sheet, scope: Scope): Entry | undefined {
  const parsed = parseYaml(text);
  if (isRecord(parsed.document?.value)) return toEntry(parsed, file, scope.findings);
  const entry = markdownEntry(`---\n${text}\n---\n`, file, {}, sheet, scope);
  return entry && { ...entry, line: (path) => Math.max(1, entry.line(path) - 1) };
}

function overlaid<Fields>(base: Mapped<Fields>, overlay: Mapped<object>): Mapped<Fields> {
  return {
    ...base,
    fields: { ...base.fields, ...overlay.fields },
    expansions: { ...base.expansions, ...overlay.expansions },
    trace: [...base.trace, ...overlay.trace],
  };
}
