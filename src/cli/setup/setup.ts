import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { type AdapterEntry, findAdapterEntries, loadedEntry } from "../../catalog/host-config/entries.ts";
import { configFilesIn, pluginFoldersIn } from "../../catalog/host-config/locations.ts";
import { configDirectory, homeDirectory } from "../../catalog/places.ts";
import type { Caller } from "../../manager/caller.ts";
import type { Outcome } from "../command.ts";
import { version } from "../program.ts";
import { adapterFolder, copyAdapter } from "./adapter-copy.ts";
import { addEntry, repointEntry } from "./config-file.ts";
import { describeSetup, type EntryChange, type Mention, type SetupResult } from "./result.ts";

export function setup({ directory, env }: Caller): Outcome {
  const config = configDirectory(env);
  const broken = findAdapterEntries(directory, env).broken.find(({ file }) => configFilesIn(config).includes(file));
  if (broken) {
    const { line, message, remedy } = broken.problem;
    throw new Error(`${broken.file}:${line}: ${message} ${remedy} Then run setup again; nothing was changed.`);
  }

  const folder = adapterFolder(env);
  const copy = copyAdapter(folder);
  const change = ensureEntry(findAdapterEntries(directory, env).entries, config, folder);

  const { entries } = findAdapterEntries(directory, env);
  const loaded = loadedEntry(entries);
  if (!loaded) throw new Error(`OpenCode would still not load the adapter. Add "${folder}" to "plugins" yourself.`);
  const global = entries.find((entry) => entry.target === loaded.target && isGlobal(entry, config));
  const data: SetupResult = {
    version,
    folder,
    copy,
    change,
    entry: mention(global ?? loaded),
    ignored: entries.filter(({ target }) => target !== loaded.target).map(mention),
    pluginFolder: join(homeDirectory(env), ".agents", "plugins"),
  };
  return { data, render: (view) => describeSetup(data, view) };
}

/** OpenCode loads one copy and drops the options of any other, so an entry is never added beside another copy's. */
function ensureEntry(entries: readonly AdapterEntry[], config: string, folder: string): EntryChange {
  const working = entries.filter(({ stale }) => !stale);
  if (working.some((entry) => isGlobal(entry, config))) return "unchanged";
  if (working.some(({ target }) => target !== folder)) return "skipped";

  const stale = entries.findLast((entry) => isGlobal(entry, config));
  if (stale) {
    repointEntry(stale, folder);
    return "repaired";
  }
  const [json, jsonc] = configFilesIn(config);
  addEntry(existsSync(jsonc) ? jsonc : json, folder);
  return "added";
}

function isGlobal({ file }: AdapterEntry, config: string): boolean {
  return configFilesIn(config).includes(file) || pluginFoldersIn(config).includes(dirname(file));
}

function mention({ file, position, target }: AdapterEntry): Mention {
  // A Git or tarball URL may carry a token.
  const spec = target.includes("://") ? target.replace(/\/\/[^/]*@/, "//").replace(/\?.*/, "") : target;
  return { file, line: position?.line, package: spec };
}
