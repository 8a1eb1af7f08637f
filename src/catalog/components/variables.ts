import { basename, sep } from "node:path";
import { limits } from "../../engine/limits.ts";
import { expand, type Reference, referencesTo } from "../../engine/placeholders.ts";
import { readTarget, writeTarget } from "../../engine/values.ts";
import type { VariableKind } from "../../generated/mapping.ts";
import { PackageTooLarge } from "../files/folder.ts";
import { homeDirectory } from "../places.ts";
import type { Draft, PluginReader } from "./reader.ts";

/** The variables whose values are the same for all of a plugin's components. */
export function placeOf(kind: VariableKind, { folder, dataDirectory, loading }: PluginReader): string | undefined {
  switch (kind) {
    case "plugin-root":
      return folder.path;
    case "plugin-data":
      return dataDirectory;
    case "project":
      return loading.directory;
    case "project-name":
      return basename(loading.directory);
    case "home":
      return homeDirectory(loading.env);
    case "separator":
      return sep;
    default:
      return undefined;
  }
}

/** Decides what a placeholder in `target` becomes, given all that it can mean. Undefined leaves it as written. */
export type Resolver = (references: readonly Reference[], target: string, inner: string) => string | undefined;

/** A draft's fields with the placeholders that its rows allow replaced, once. */
export function expandFields<Fields extends object>(draft: Draft<Fields>, resolver: Resolver): Fields {
  const fields = { ...draft.fields } as Record<string, unknown>;
  let inserted = 0;
  for (const [target, allowed] of Object.entries(draft.expansions)) {
    const resolve = (inner: string): string | undefined => {
      const references = referencesTo(inner, draft.format, allowed);
      const text = references.length > 0 ? resolver(references, target, inner) : undefined;
      inserted += text?.length ?? 0;
      if (inserted > limits.insertedText) throw new PackageTooLarge("32 MiB that variables add to one entry");
      return text;
    };
    const value = readTarget(fields, target);
    if (value !== undefined) writeTarget(fields, target, expand(value, resolve));
  }
  return fields as Fields;
}
