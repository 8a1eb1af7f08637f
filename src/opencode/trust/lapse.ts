import { loadCatalog } from "../../catalog/load.ts";
import { trustWords } from "../../catalog/trust/consent.ts";
import { consentStoreFor } from "../../catalog/trust/store.ts";
import { ConsentWatch, type Ending, type RunKind } from "../../catalog/trust/watch.ts";
import type { Plugin } from "../../generated/catalog.ts";
import { printable } from "../../report/text.ts";
import type { Adapter } from "../adapter.ts";
import { notify } from "../notices.ts";

/** A scan makes new plugin objects, and so starts afresh. */
const watches: Record<RunKind, WeakMap<Plugin, ConsentWatch>> = { hooks: new WeakMap(), monitors: new WeakMap() };
const announced = new WeakSet<Plugin>();

/** Why the plugin's hooks or monitors may no longer run, since consent can end between scans. */
export function endOfConsent(adapter: Adapter, plugin: Plugin, kind: RunKind): Ending | undefined {
  const watch = watches[kind].get(plugin) ?? startWatch(adapter, plugin, kind);
  watches[kind].set(plugin, watch);
  return watch.ending();
}

/** Asked just before a plugin's hooks run. The user hears of a no once. */
export function isStillTrusted(adapter: Adapter, plugin: Plugin, sessionID: string, tell = notify): boolean {
  const ending = endOfConsent(adapter, plugin, "hooks");
  if (!ending) announced.delete(plugin);
  else if (!announced.has(plugin)) {
    announced.add(plugin);
    void adapter.detach("say that hooks have stopped", async () =>
      tell(adapter, await topSession(adapter, sessionID), describe(ending, plugin)),
    );
  }
  return !ending;
}

/** The files outside a plugin that have a say in whether its hooks and monitors run. */
export function sourcesOf(plugin: Plugin, { inventory }: Adapter): string[] {
  // Only another tool's records of its plugins have this target.
  const records = plugin.installedIn ? inventory.catalog.trace.filter(({ target }) => target === "plugin") : [];
  return [...new Set([...records, plugin.trust?.entry].flatMap((source) => source?.file ?? []))];
}

function startWatch(adapter: Adapter, plugin: Plugin, kind: RunKind): ConsentWatch {
  const { directory, ctx } = adapter;
  const { env } = process;
  const reload = (): Plugin | undefined =>
    loadCatalog({ directory, env, options: ctx.options, only: [plugin.name] }).plugins.find(
      ({ root }) => root === plugin.root,
    );
  return new ConsentWatch(plugin, kind, consentStoreFor(directory, env), sourcesOf(plugin, adapter), reload);
}

/** The user is not looking at a subagent's session. */
export async function topSession(adapter: Adapter, sessionID: string): Promise<string> {
  const { parentID } = await adapter.ctx.session.get({ sessionID });
  return parentID ? topSession(adapter, parentID) : sessionID;
}

function describe(ending: Ending, { name }: Plugin): string {
  const review = `To review it, run /agent-plugins-manage ${trustWords(name)}`;
  const reason = {
    removed: "it was disabled or uninstalled. Run /agent-plugins to rescan.",
    changed: `it changed, so your consent lapsed. ${review}`,
    revoked: `your consent was withdrawn. ${review}`,
  }[ending];
  return printable(`Agent plugins: the hooks of ${name} have stopped, because ${reason}`);
}
