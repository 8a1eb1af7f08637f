import { compact } from "../../engine/values.ts";
import type { Diagnostic, Monitor, MonitorFields } from "../../generated/catalog.ts";
import { consentRemedy, isTrusted } from "../trust/consent.ts";
import { Ids } from "./ids.ts";
import { componentOf, type Draft, type PluginReader, positionOf } from "./reader.ts";
import { expandFields, placeOf } from "./variables.ts";

export function readMonitors(plugin: PluginReader): Monitor[] {
  const drafts = plugin.read("monitors");
  const [first] = drafts;
  const obstacle = first && obstacleFor(plugin);
  if (obstacle) plugin.report({ ...obstacle, ...positionOf(first), severity: "warning" });

  const ids = new Ids(plugin);
  return drafts.flatMap((draft) => {
    const id = ids.claim(draft);
    if (id === undefined) return [];
    const variables = variablesOf(draft, plugin);
    return compact<Monitor>({ ...componentOf(id, draft), ...draft.fields, variables, held: obstacle && true });
  });
}

function obstacleFor(plugin: PluginReader): Omit<Diagnostic, "severity"> | undefined {
  if (plugin.loading.platform === "win32") {
    return {
      rule: "monitors/platform",
      message: "Its monitors do not run on Windows, which has no process groups to end them by.",
      remedy: "Run OpenCode in WSL.",
      cost: "lost",
    };
  }
  if (isTrusted("monitors", plugin)) return undefined;
  return {
    rule: "monitors/untrusted",
    message: "Its monitors run programs in the background, so they are held back until you trust them.",
    remedy: consentRemedy(`set \`plugins.${plugin.name}.monitors.trusted\` to true`, plugin),
    cost: "held",
  };
}

/** The values stay apart from the command, so that they reach the shell as data. */
function variablesOf(draft: Draft<MonitorFields>, plugin: PluginReader): Record<string, string> {
  const variables = new Map<string, string>();
  expandFields(draft, ([reference], _target, inner) => {
    const value = reference && placeOf(reference.kind, plugin);
    if (value !== undefined) variables.set(inner, value);
    return value;
  });
  return Object.fromEntries(variables);
}
