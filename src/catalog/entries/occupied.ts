import { noFindings } from "../../engine/entry.ts";
import type { Format, Table } from "../../engine/mapping.ts";
import type { Kind } from "../../generated/mapping.ts";
import { isInside } from "../files/containment.ts";
import type { Folder, Item } from "../files/folder.ts";
import { defaultLocations, locationsOf, type Place } from "./locations.ts";
import { matchesAt } from "./read-table.ts";

/** The default place of a table that has a file for it, found without opening any. */
export function occupiedDefault(folder: Folder, table: Table | undefined): Item | undefined {
  return table && defaultLocations(folder, table).find((place) => isOccupied(folder, table, place))?.item;
}

/** The kinds that a format's own folder adds to a plugin of the format `owner`. */
export function kindsInNamespace(folder: Folder, { namespace, tables }: Format, owner: Format): Kind[] {
  const home = namespace === undefined ? undefined : folder.find(namespace);
  if (home?.type !== "directory") return [];
  return Object.values(tables).flatMap((table) => {
    const places = owner.tables[table.kind] ? [] : locationsOf(folder, table, { namespace }, noFindings());
    const isHeld = places.some(
      (place) => "item" in place && isInside(home.path, place.item.path) && isOccupied(folder, table, place),
    );
    return isHeld ? table.kind : [];
  });
}

function isOccupied(folder: Folder, table: Table, place: Place): boolean {
  for (const { item } of matchesAt(folder, table, place) ?? []) if (item.type === "file") return true;
  return false;
}
