import type { BridgeContext } from "../../engine/bridges.ts";
import { InvalidValue } from "../../engine/converters.ts";
import type { Mapped } from "../../engine/interpreter.ts";
import { select } from "../../engine/select.ts";
import { serversNamed, toolRules } from "../../engine/tool-rules.ts";
import { asList } from "../../engine/values.ts";
import type { Restriction, RestrictionFields, ToolRule } from "../../generated/catalog.ts";
import { occupiedDefault } from "../entries/occupied.ts";
import { safeId } from "../names.ts";
import type { Reading } from "../plugins/reading.ts";
import { componentOf, type PluginReader, positionOf } from "./reader.ts";

/** A plugin's limits on every session. Nothing comes back if one cannot be kept, since the plugin counts on it. */
export function readRestrictions(plugin: PluginReader): Restriction[] | undefined {
  const reading = plugin.readingFor("restrictions");
  const { companion } = plugin;
  if (!reading)
    return companion && hasUnreadRestrictions(companion, plugin) ? refuseWhole(plugin, companion.wreck?.file) : [];
  const { diagnostics } = plugin.findings;
  const earlier = diagnostics.length;

  const context = { format: reading.format, plugin: plugin.name, platform: plugin.loading.platform };
  const restrictions = [...fromManifest(reading, plugin), ...plugin.read("restrictions")].flatMap((draft, index) => {
    try {
      const tools = toolsOf(draft.fields, context);
      return { ...componentOf(safeId(`${plugin.name}:restriction-${index + 1}`), draft), ...draft.fields, tools };
    } catch (error) {
      if (!(error instanceof InvalidValue)) throw error;
      const message = `This restriction ${error.message}.`;
      return plugin.refuse("restrictions/unreadable", positionOf(draft, "names"), message, "Correct it.") ?? [];
    }
  });

  const unkept = diagnostics.slice(earlier).find(({ cost }) => cost === "lost");
  return unkept ? refuseWhole(plugin, unkept.file, unkept.line) : restrictions;
}

/** Nothing is read through a broken manifest, though the rest of the plugin would load without it. */
function hasUnreadRestrictions({ format: { tables }, wreck }: Reading, { folder }: PluginReader): boolean {
  const sources = tables.manifest?.fields.flatMap(({ from, to }) => (to === "deniedTools" ? from : [])) ?? [];
  return wreck !== undefined && Boolean(select(wreck, sources) ?? occupiedDefault(folder, tables.restrictions));
}

function refuseWhole(plugin: PluginReader, file = plugin.folder.path, line = 1): undefined {
  const message = "A restriction on the whole session cannot be kept, so the plugin is refused.";
  return plugin.refuse("restrictions/unkept", { file, line }, message, "Correct or remove that restriction.");
}

/** The manifest's own list is one more entry. */
function fromManifest({ format, manifest }: Reading, plugin: PluginReader): readonly Mapped<RestrictionFields>[] {
  const names = manifest?.fields.deniedTools;
  const sheet = format.tables.manifest;
  if (!manifest || !sheet || !names?.length) return [];
  const trace = manifest.trace.filter(({ target }) => target === "deniedTools");
  const mapped: Mapped<RestrictionFields> = {
    ...positionOf(manifest, "deniedTools"),
    fields: { effect: "deny", names },
    expansions: {},
    trace,
  };
  const written = Object.fromEntries(trace.map(({ field }) => [field, names]));
  const { witness } = plugin.scopeFor("restrictions", format);
  return [witness?.watch(sheet, { ...manifest.source, value: written }, () => mapped) ?? mapped];
}

function toolsOf(
  { names = ["*"], server, patterns }: RestrictionFields,
  context: Omit<BridgeContext, "note">,
): ToolRule[] {
  return names.flatMap((name) => {
    const items = patterns?.length ? asList(patterns).map((pattern) => `${name}(${pattern})`) : [name];
    let isUnknown = false;
    const known = toolRules(items, { ...context, note: () => (isUnknown = true) });
    if (server === undefined) return isUnknown ? namesakesOf(name.replace(/\(.*/s, ""), context.plugin) : known;
    const qualified = known.filter((rule) => rule.server !== undefined);
    return [...serversNamed(server, context).map((id) => ({ server: id, tool: name })), ...qualified];
  });
}

/** A name that the vendor has no tool for can only be some server's name for one, or an agent's. */
function namesakesOf(name: string, plugin: string | undefined): ToolRule[] {
  return [
    { server: "*", tool: name },
    ...[name, `${plugin}:${name}`].map((pattern) => ({ tool: "subagent", pattern })),
  ];
}
