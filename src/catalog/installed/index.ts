import { existsSync } from "node:fs";
import { join } from "node:path";
import { own } from "../../engine/values.ts";
import { formats } from "../../generated/formats.ts";
import type { Candidate } from "../discovery/candidate.ts";
import { canonical } from "../files/containment.ts";
import { guarded, type Loading } from "../loading.ts";
import { leftOff } from "./gaps.ts";
import { Installation } from "./installation.ts";
import { toolFolders } from "./places.ts";
import { readers } from "./readers.ts";
import { ToolState } from "./state.ts";
import { arePluginsOn, type Switch, switchesOf } from "./switches.ts";

/** The other tools that this user has, and has not switched off. An absent one costs one look at its home. */
export function installedTools(projects: readonly string[], loading: Loading): ToolState[] {
  const { directory, env, settings } = loading;
  return formats.flatMap((format) => {
    const { name, installed } = format;
    const isNewest = format === formats.find((other) => other.name === name && other.installed);
    if (!installed || !isNewest || own(settings.discovery?.installed, name) === false) return [];
    const folders = toolFolders(installed, directory, env);
    const [home] = folders.get("<home>") ?? [];
    return home && existsSync(home) ? [new ToolState(format, home, folders, projects, loading)] : [];
  });
}

/** The plugins that the tool would load in this project. One that is off there holds no name here. */
export function installedCandidates(state: ToolState): Candidate[] {
  if (!arePluginsOn(state)) return [];
  const gap = state.gapIn("tool") ?? state.gapIn("plugins");
  if (gap) {
    state.loading.findings.diagnostics.push(leftOff("Plugins", gap, state));
    return [];
  }
  const switches = switchesOf(state);
  const ways = state.format.installed?.readers ?? [];
  const listed = ways.flatMap((reader) => readers[reader.use].list?.(reader, state, switches) ?? []);
  const found = [...switches.values()]
    .filter(({ id, isOn }) => isOn && !listed.some(({ installation }) => installation?.id === id))
    .flatMap((plugin) => guarded(plugin.file, state.loading.findings, () => find(plugin, state)) ?? []);
  return [...found, ...listed];
}

function find(plugin: Switch, state: ToolState): Candidate | undefined {
  const { id, name, marketplace } = plugin;
  for (const reader of state.format.installed?.readers ?? []) {
    const candidate = readers[reader.use].find?.(plugin, reader, state);
    if (!candidate) continue;
    const installation = new Installation(state, id, true);
    const lastingPath = join(canonical(state.home), marketplace, name);
    return { ...candidate, folderName: name, origin: state.home, installation, lastingPath };
  }
  // The broken file has its own diagnostic, and installing again is not the remedy.
  return state.gapIn("copies", id) ? undefined : reportMissing(plugin, state);
}

function reportMissing({ name, file, line }: Switch, { format, loading }: ToolState): undefined {
  loading.findings.diagnostics.push({
    rule: "installed/missing",
    severity: "warning",
    plugin: name,
    file,
    line,
    message: `It is enabled in ${format.title}, but no copy of it is installed for this project.`,
    remedy: `Install it in ${format.title}, or disable it there.`,
  });
}
