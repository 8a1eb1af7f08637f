import type { CommandDefinition } from "@opencode/plugin/promise/command";
import type { Monitor } from "../../generated/catalog.ts";
import { clip, paragraphs } from "../../report/text.ts";
import { sentences, table } from "../../report/view.ts";
import type { Adapter } from "../adapter.ts";
import { answeringCommand, type Question } from "../commands/answering.ts";
import type { Owned } from "../findings.ts";
import { everyOne } from "../inventory.ts";
import { whyHeld } from "../trust/held.ts";
import { endOfConsent } from "../trust/lapse.ts";
import { watchesOf } from "./index.ts";
import { Watch } from "./watch.ts";

const name = "agent-plugins-monitors";
const usage = `Run /${name} start or /${name} stop, and add a plugin or a monitor to mean only that.`;

export function monitorsCommand(adapter: Adapter): CommandDefinition {
  const description = "List, start or stop this session's monitors [start | stop] [plugin | plugin:name]";
  return answeringCommand(adapter, name, description, (question) => answer(question, adapter));
}

async function answer({ sessionID, text, view }: Question, adapter: Adapter): Promise<string> {
  const all = everyOne(adapter.inventory.catalog, ({ monitors }) => monitors);
  if (all.length === 0) return "No monitors are loaded.";
  const [, verb, target] = /^(start|stop)(?:\s+(.+))?$/s.exec(text) ?? [];
  if (verb === undefined) {
    const rows = all.map((monitor) => [
      monitor.id,
      stateOf(monitor, sessionID, adapter),
      clip(monitor.description ?? "", 200),
    ]);
    return paragraphs(table(view, [["Monitor", "State", "About"], ...rows]), sentences(view, usage));
  }
  const meant = all.filter(({ id, plugin }) => [undefined, id, plugin.name].includes(target));
  if (meant.length === 0)
    return sentences(view, `No monitor matches ${clip(target ?? "", 80)}. Run /${name} to list them.`);
  const outcomes = await Promise.all(
    meant.map((monitor) => (verb === "start" ? start : stop)(monitor, sessionID, adapter)),
  );
  return sentences(view, ...outcomes);
}

function start(monitor: Owned<Monitor>, sessionID: string, adapter: Adapter): string {
  const { id, held, plugin } = monitor;
  if (held) return `${id} was not started. ${whyHeld("monitors", monitor, adapter)}`;
  if (stateOf(monitor, sessionID, adapter) === "running") return `${id} is already running.`;
  if (endOfConsent(adapter, plugin, "monitors")) return `${id} was not started, because your consent has ended.`;
  const watch = new Watch(monitor, sessionID, adapter);
  watchesOf(adapter).add(watch);
  void watch.ended.then(() => watchesOf(adapter).delete(watch));
  return `Started ${id}.`;
}

async function stop(monitor: Monitor, sessionID: string, adapter: Adapter): Promise<string> {
  const watches = watchesFor(monitor, sessionID, adapter);
  for (const watch of watches) watch.stop();
  await Promise.all(watches.map(({ ended }) => ended));
  return watches.length > 0 ? `Stopped ${monitor.id}.` : `${monitor.id} is not running.`;
}

function stateOf(monitor: Monitor, sessionID: string, adapter: Adapter): "held" | "running" | "stopped" {
  if (monitor.held) return "held";
  return watchesFor(monitor, sessionID, adapter).some(({ isRunning }) => isRunning) ? "running" : "stopped";
}

function watchesFor({ id }: Monitor, sessionID: string, adapter: Adapter): Watch[] {
  return [...watchesOf(adapter)].filter((watch) => watch.sessionID === sessionID && watch.monitor.id === id);
}
