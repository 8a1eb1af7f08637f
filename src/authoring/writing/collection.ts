import type { Entry } from "../../engine/entry.ts";
import type { Table } from "../../engine/mapping.ts";
import { fieldName, select } from "../../engine/select.ts";
import { writeTarget } from "../../engine/values.ts";
import type { Fields } from "./merge.ts";

/** The part of a document that holds a table's entries. */
export interface Collection {
  readonly value: unknown;
  /** The whole document, with these entries in their place. */
  replacedBy(entries: Fields | readonly unknown[]): Fields;
}

/** A document keeps the shape that its author chose, and an empty one takes the table's first. */
export function collectionOf(document: Entry & { readonly value: Fields }, table: Table | undefined): Collection {
  const paths = table?.locate.entries ?? ["$"];
  const isEmpty = Object.keys(document.value).every((key) => key.startsWith("$"));
  const found = isEmpty ? undefined : select(document, paths);
  const target = fieldName(found?.source ?? paths[0] ?? "$");
  return {
    value: found?.value,
    replacedBy(entries) {
      if (!target) return { ...entries };
      const value = { ...document.value };
      writeTarget(value, target, entries);
      return value;
    },
  };
}
