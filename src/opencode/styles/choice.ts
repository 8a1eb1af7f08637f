import type { Style } from "../../generated/catalog.ts";
import { type Adapter, perScan } from "../adapter.ts";
import type { Owned } from "../findings.ts";
import { everyOne } from "../inventory.ts";

export const stylesOf = perScan(({ inventory }) => everyOne(inventory.catalog, ({ styles }) => styles));

/** A forced style, else the session's own if it still loads, else that of the settings. */
export async function styleIn(sessionID: string, adapter: Adapter): Promise<Owned<Style> | undefined> {
  const styles = stylesOf(adapter).filter(({ held }) => !held);
  const standing = styles.find(({ chosenBy }) => chosenBy);
  if (styles.length === 0 || standing?.chosenBy === "plugin") return standing;
  const selected = await adapter.ctx.storage.get(keyOf(sessionID));
  return styles.find(({ id }) => id === selected) ?? standing;
}

/** OpenCode stores it, so that it outlasts a reload as the session does. */
export function selectStyle(sessionID: string, { id }: Style, { ctx }: Adapter): Promise<void> {
  return ctx.storage.set(keyOf(sessionID), id);
}

export function clearStyle(sessionID: string, { ctx }: Adapter): Promise<void> {
  return ctx.storage.remove(keyOf(sessionID));
}

function keyOf(sessionID: string): string {
  return `style/v1/${sessionID}`;
}
