import { readComponents } from "../../catalog/components/index.ts";
import type { Draft, PluginReader } from "../../catalog/components/reader.ts";
import type { Candidate } from "../../catalog/discovery/candidate.ts";
import { members } from "../../catalog/entries/json-entries.ts";
import { kindsInNamespace } from "../../catalog/entries/occupied.ts";
import { readText, toEntry } from "../../catalog/files/read.ts";
import type { Identity } from "../../catalog/plugins/identity.ts";
import { fieldEntry, type Manifest, readAs } from "../../catalog/plugins/reading.ts";
import { parseMarkdown } from "../../documents/markdown.ts";
import { type Entry, noFindings } from "../../engine/entry.ts";
import { knownKeys } from "../../engine/keys.ts";
import type { Format, Table } from "../../engine/mapping.ts";
import type { Diagnostic } from "../../generated/catalog.ts";
import type { Kind } from "../../generated/mapping.ts";
import { manifestFor, placeOf, portable, type Section } from "../formats.ts";
import { type Objection, objectionsTo, toDiagnostic } from "../host-rules.ts";
import { isError, neutralLoading, readerOf } from "../workspace.ts";
import type { View } from "./hosts.ts";

/** Tables that describe a plugin and are no part of what it ships. */
const notComponents: readonly Kind[] = ["manifest", "marketplace", "options", "defaults"];

/** A plugin as a format's own tool reads it: any vendor's manifest by its own tables, the portable one by the standard's. */
export function vendorView(host: Section<"host">, { candidate, name }: Identity): View {
  const file = manifestFor(host.format, candidate);
  const isListed = candidate.listing?.format.name === host.format.name;
  const isPortable = file?.format.name === portable().format.name;
  const isIntended = file ? file.format.name === host.format.name : isListed && candidate.manifests.length === 0;
  const view = { host: host.format.title, manifest: file?.item.path, isIntended };
  if (!file && !host.bare && !isListed) {
    return { ...view, isRefused: true, found: [], diagnostics: [noManifest(host.format, candidate)], files: [] };
  }

  const format = file && (isPortable || isIntended) ? file.format : host.format;
  const seen = { ...candidate, manifests: file ? [{ ...file, format }] : [] };
  const [loading, findings] = [neutralLoading(candidate.folder.path), noFindings()];
  const owner = readAs(format, seen, loading, findings);
  const reader = readerOf({ name, candidate: seen, owner, findings }, loading);
  const object = (entry: Entry, subject: Kind | "location"): Objection[] =>
    objectionsTo(entry, subject, host, isPortable ? "portable" : "vendor");
  const objections = owner.manifest
    ? [
        ...object(owner.manifest.source, "manifest"),
        ...declaredPaths(owner.manifest).flatMap((entry) => object(entry, "location")),
      ]
    : [];

  // The standard's rules hold in every host. Past a vendor's tables, the loader's are about OpenCode.
  if (isPortable && !owner.isBroken) readComponents(reader, new Map());
  const tables = owner.isBroken ? [] : Object.values(format.tables);
  const isRead = (kind: Kind): boolean => !host.skips?.includes(kind);
  const found = tables.flatMap((table): Kind[] => {
    const { kind } = table;
    if (kind === "manifest" || kind === "marketplace" || !isRead(kind)) return [];
    const earlier = findings.diagnostics.length;
    const drafts = isPortable ? reader.alreadyRead(kind) : reader.read(kind);
    const said = findings.diagnostics.splice(earlier);
    findings.diagnostics.push(...said.filter((diagnostic) => !isOpenCodeLimit(diagnostic, table)));
    if (host.rules?.some(({ on }) => on === kind)) {
      objections.push(
        ...drafts.flatMap((draft) => sourceOf(draft, table, reader).flatMap((entry) => object(entry, kind))),
      );
    }
    const hasEntries = drafts.length > 0 || said.some((each) => isError(each) && isOpenCodeLimit(each, table));
    return hasEntries && !notComponents.includes(kind) ? [kind] : [];
  });

  if (isPortable) found.push(...kindsInNamespace(candidate.folder, host.format, format).filter(isRead));

  const isRefused = owner.isBroken || objections.some(({ effect }) => effect === "refused");
  const diagnostics = [
    ...findings.diagnostics.filter((diagnostic) => isError(diagnostic) || diagnostic.rule === "files/missing"),
    ...objections.map((objection): Diagnostic => {
      const isLost = objection.effect === "refused" || objection.effect === "dropped";
      return isLost ? { ...toDiagnostic(objection), cost: "lost" } : toDiagnostic(objection);
    }),
  ];
  return { ...view, isRefused, found, diagnostics, files: findings.trace.map((step) => step.file) };
}

/** A vendor's table refuses by a rule, a row or a bridge what OpenCode cannot do, and by its schema what is wrong. */
function isOpenCodeLimit({ rule }: Diagnostic, table: Table): boolean {
  const sheets = [table, table.envelope, table.inline, table.sidecar].flatMap((sheet) => sheet ?? []);
  const rows = sheets.flatMap(({ fields }) => fields.filter(({ reject, bridge }) => reject ?? bridge));
  return [...rows, ...sheets.flatMap(({ rules }) => rules), ...(table.locate.rules ?? [])].some(
    ({ id }) => id === rule,
  );
}

function declaredPaths(manifest: Manifest): Entry[] {
  return Object.keys(manifest.fields.declares ?? {}).flatMap((key) => {
    const declared = fieldEntry(manifest, `declares.${key}`);
    const parts = declared && Array.isArray(declared.value) ? members(declared) : [declared];
    return parts.flatMap((part) =>
      typeof part?.value === "string" ? { ...part, facts: { key, location: part.value } } : [],
    );
  });
}

/** An entry as its author wrote it. */
function sourceOf({ source, match }: Draft<unknown>, table: Table, { folder }: PluginReader): Entry[] {
  if (source) return [source];
  const findings = noFindings();
  const text = match && table.locate.syntax === "markdown" ? readText(folder, match.item, findings) : undefined;
  const entry =
    match && text !== undefined && toEntry(parseMarkdown(text, knownKeys(table)), match.item.path, findings);
  return entry ? [entry] : [];
}

function noManifest(format: Format, { folder }: Candidate): Diagnostic {
  return {
    rule: "check/no-manifest",
    severity: "warning",
    file: folder.path,
    message: "It finds no manifest that it reads.",
    remedy: `Add ${placeOf("manifest", format)}.`,
    cost: "lost",
  };
}
