import { createHash } from "node:crypto";
import { compact } from "../../engine/values.ts";
import type { HookFields, MonitorFields, Need } from "../../generated/catalog.ts";

/** Stored consent holds these digests, so showing another field asks every user again. */
export function needOf(kind: Need["kind"], fields: Need["shown"]): Need {
  const shown = compact(fields);
  return { kind, shown, digest: digestOfValue([kind, shown]) };
}

export function hookNeed(hook: HookFields): Need {
  const { event, matcher, handler, command, windowsCommand, args, url, prompt, server, tool, input } = hook;
  const runs = { command, windowsCommand, args, cwd: hook.cwd, env: hook.env };
  return needOf("hooks", { event, matcher, handler, ...runs, url, prompt, server, tool, input });
}

export function monitorNeed({ name, when, command }: MonitorFields): Need {
  return needOf("monitors", { name, when, command });
}

export function digestOfValue(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex");
}
