import type { Table } from "../../engine/mapping.ts";
import type { Folder, Item } from "../files/folder.ts";
import { defaultLocations } from "./locations.ts";
import { matchesAt } from "./read-table.ts";

/** The default place of a table that has a file for it, found without opening any. */
export function occupiedDefault(folder: Folder, table: Table | undefined): Item | undefined {
  if (!table) return undefined;
  return defaultLocations(folder, table).find((place) => {
    for (const { item } of matchesAt(folder, table, place) ?? []) if (item.type === "file") return true;
    return false;
  })?.item;
}
