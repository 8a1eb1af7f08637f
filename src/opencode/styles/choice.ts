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
  const selected = await selectionOf(sessionID, adapter);
  return styles.find(({ id }) => id === selected) ?? standing;
}

/** OpenCode stores it, so that it outlasts a reload as the session does. */
export function selectStyle(sessionID: string, { id }: Style, { ctx }: Adapter): Promise<void> {
  return ctx.storage.set(keyOf(sessionID), id);
}

/** Stored too, or a fork would take its origin's again. */
export function clearStyle(sessionID: string, { ctx }: Adapter): Promise<void> {
  return ctx.storage.set(keyOf(sessionID), "");
}

export function forgetStyle(sessionID: string, { ctx }: Adapter): Promise<void> {
  return ctx.storage.remove(keyOf(sessionID));
}

/** A fork takes its origin's selection when it first needs one, and keeps that. */
async function selectionOf(sessionID: string, { ctx }: Adapter): Promise<unknown> {
  const own = await ctx.storage.get(keyOf(sessionID));
  if (own !== undefined) return own;
  const { fork } = await ctx.session.get({ sessionID });
  if (!fork) return undefined;
  const inherited = (await ctx.storage.get(keyOf(fork.sessionID))) ?? "";
  await ctx.storage.set(keyOf(sessionID), inherited);
  return inherited;
}

function keyOf(sessionID: string): string {
  return `style/v1/${sessionID}`;
}
