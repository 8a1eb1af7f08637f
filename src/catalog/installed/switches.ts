import type { Position } from "../../engine/entry.ts";
import type { ToolState } from "./state.ts";

/** The last word of a tool's records on one plugin. */
export interface Switch extends Position {
  readonly id: string;
  readonly name: string;
  readonly marketplace: string;
  readonly isOn: boolean;
}

export function arePluginsOn(state: ToolState): boolean {
  const last = state.records("tool").findLast(({ fields, isBroken }) => isBroken || fields.enabled !== undefined);
  return !last || (!last.isBroken && last.fields.enabled === true);
}

/** By id, in an order that rewriting the tool's files does not change. */
export function switchesOf(state: ToolState): Map<string, Switch> {
  const switches = new Map<string, Switch>();
  for (const { fields, isBroken, file, line } of state.records("plugins")) {
    const { plugin: id } = fields;
    const at = id.lastIndexOf("@");
    const isOn = !isBroken && (fields.enabled ?? switches.get(id)?.isOn ?? true);
    switches.set(id, { id, name: id.slice(0, at), marketplace: id.slice(at + 1), isOn, file, line });
  }
  return new Map([...switches].sort(([a], [b]) => (a < b ? -1 : 1)));
}
