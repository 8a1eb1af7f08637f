import { PluginReader } from "../../catalog/components/reader.ts";
import { candidatesIn } from "../../catalog/discovery/search.ts";
import { impartialLoading } from "../../catalog/loading.ts";
import { companionOf } from "../../catalog/plugins/identity.ts";
import { identifyAll } from "../../catalog/plugins/roster.ts";
import { redact } from "../../report/redact.ts";

/** Something that a plugin starts or connects to. */
interface Runnable {
  readonly kind: "hook" | "server" | "monitor";
  readonly name: string;
  /** Its command or address as the plugin writes it, with no variable expanded. */
  readonly runs: string;
}

export interface RunnableChange extends Runnable {
  readonly change: "added" | "changed" | "removed";
}

/** Keyed by the whole definition, since a new variable or header is a change too. */
type Runnables = Map<string, Runnable>;

export function changedRunnables(oldSnapshot: string, newSnapshot: string): RunnableChange[] {
  const [before, after] = [runnablesIn(oldSnapshot), runnablesIn(newSnapshot)];
  const only = (these: Runnables, those: Runnables): Runnable[] =>
    [...these].flatMap(([key, item]) => (those.has(key) ? [] : item));
  const gone = only(before, after);
  const come = only(after, before).map((item): RunnableChange => {
    const earlier = gone.findIndex(({ kind, name }) => kind === item.kind && name === item.name);
    if (earlier >= 0) gone.splice(earlier, 1);
    return { ...item, change: earlier >= 0 ? "changed" : "added" };
  });
  return [...come, ...gone.map((item): RunnableChange => ({ ...item, change: "removed" }))];
}

function runnablesIn(snapshot: string): Runnables {
  const loading = impartialLoading(snapshot);
  const [identity] = identifyAll(candidatesIn({ path: snapshot, source: "request" }, loading), loading);
  if (!identity) return new Map();
  const plugin = new PluginReader(identity, companionOf(identity, loading), {}, snapshot, loading);
  return new Map([
    ...plugin.read("hooks").map(({ fields }) => runnable("hook", fields.event, fields)),
    ...plugin.read("mcp").map(({ fields }) => runnable("server", fields.name, fields)),
    ...plugin.read("monitors").map(({ fields }) => runnable("monitor", fields.name, fields)),
  ]);
}

function runnable(
  kind: Runnable["kind"],
  name: string,
  fields: {
    readonly command?: string;
    readonly args?: readonly string[];
    readonly url?: string;
    readonly handler?: string;
  },
): [string, Runnable] {
  const { command, args = [], url, handler = "" } = fields;
  return [JSON.stringify([kind, fields]), { kind, name, runs: redact([command ?? url ?? handler, ...args].join(" ")) }];
}
