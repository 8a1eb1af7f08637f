import type { Need, Plugin } from "../../generated/catalog.ts";
import type { Adapter } from "../adapter.ts";
import { isStillTrusted } from "../trust.ts";

const standIns = new WeakMap<Plugin, Plugin>();

/** The check follows the consent to a plugin's hooks, so it gets a copy with the monitors in their place. */
export function mayStillRun(adapter: Adapter, plugin: Plugin, sessionID: string): boolean {
  const needs = (plugin.trust?.needs ?? [])
    .filter(({ kind }) => kind === "monitors")
    .map((need): Need => ({ ...need, kind: "hooks" }));
  const standIn = standIns.get(plugin) ?? { ...plugin, trust: { ...plugin.trust, needs } };
  standIns.set(plugin, standIn);
  return isStillTrusted(adapter, standIn, sessionID);
}
