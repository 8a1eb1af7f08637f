import { type Draft, type PluginReader, positionOf } from "../../catalog/components/reader.ts";
import { type Findings, refuse } from "../../engine/entry.ts";
import type { Format } from "../../engine/mapping.ts";
import { expand, referencesTo } from "../../engine/placeholders.ts";
import { compact, isRecord, mapValues, own } from "../../engine/values.ts";
import type { Template } from "../../generated/authoring.ts";
import type { ServerFields } from "../../generated/catalog.ts";
import type { VariableKind } from "../../generated/mapping.ts";
import { placeOf, type Section } from "../formats.ts";
import { collectionOf } from "../writing/collection.ts";
import { type Merged, merge, writtenAt } from "../writing/merge.ts";
import type { Existing } from "../writing/plan.ts";
import { launchFor } from "./launch.ts";

type Copies = Section<"copies"> & { readonly server: Template };

/** Brings the portable servers into another format's file. Those that its author added there stay. */
export function copyServers(
  plugin: PluginReader,
  existing: Existing,
  copies: Copies,
  findings: Findings,
): Merged | undefined {
  const collection = collectionOf(existing, copies.format.tables.mcp);
  const present = collection.value ?? {};
  if (!isRecord(present)) {
    const message = "This file's servers are not in an object.";
    const position = { file: existing.file, line: 1 };
    return refuse(findings, "authoring/not-object", position, message, "Put each server under its name.");
  }

  const copied = plugin.alreadyRead("mcp").flatMap((draft): [string, Merged][] => {
    const { name } = draft.fields;
    const [current, written] = [own(present, name), writtenAt(existing.generated, name)];
    const { fields, misread } = respell(draft, copies.format);
    if (misread === undefined) {
      const launch = launchFor({ ...draft, fields }, plugin.folder, copies, findings);
      return [[name, merge(current, copies.server, launch, written)]];
    }
    if (current === undefined || written) reportMisread(draft, misread, copies.format, findings);
    return [];
  });

  const merged = Object.fromEntries(copied);
  const kept = mapValues(present, (server, name) =>
    own(existing.generated, name) && !own(merged, name) ? undefined : server,
  );
  return {
    value: collection.replacedBy({ ...compact(kept), ...mapValues(merged, ({ value }) => value) }),
    written: mapValues(merged, ({ written }) => written),
  };
}

/** A server in the other format's variables. `misread` is a field with a placeholder that would change its meaning. */
function respell(draft: Draft<ServerFields>, target: Format): { fields: ServerFields; misread?: string } {
  const { format, expansions } = draft;
  let misread: string | undefined;
  const respelt = mapValues({ ...draft.fields }, (value, field) =>
    expand(value, (inner) => {
      const [reference] = referencesTo(inner, format, expansions[field] ?? []);
      const spelling = reference && target.variables?.[reference.kind]?.[0];
      if (spelling) return `\${${spelling}}`;
      if (reference || referencesTo(inner, target, expandedIn(field, target)).length > 0) misread ??= field;
      return undefined;
    }),
  );
  return { fields: { ...draft.fields, ...respelt }, misread };
}

function expandedIn(field: string, { tables }: Format): readonly VariableKind[] {
  return tables.mcp?.fields.find(({ to }) => to === field)?.expand ?? [];
}

function reportMisread(draft: Draft<ServerFields>, field: string, target: Format, findings: Findings): void {
  refuse(
    findings,
    "build/placeholder",
    positionOf(draft, field),
    `A \`\${...}\` in \`${field}\` would mean something else to ${target.title}, so this server cannot be copied.`,
    `Remove it, since ${draft.format.title} takes all but its own variables as plain text. ` +
      `Or write this server by hand in ${placeOf("mcp", target)}, where it then stays.`,
  );
}
