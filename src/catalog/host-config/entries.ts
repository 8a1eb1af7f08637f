import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Document, SyntaxProblem } from "../../documents/document.ts";
import type { KeyPath } from "../../engine/values.ts";
import { isRecord } from "../../engine/values.ts";
import type { Environment } from "../places.ts";
import { adapterName, identifyTarget, isAdapterFolder, isAdapterModule, resolveTarget } from "./identity.ts";
import { configLocations } from "./locations.ts";
import { parseConfig, readText } from "./text.ts";

/** One place that asks OpenCode to load the adapter. */
export interface AdapterEntry {
  /** The config file, or the link in a plugins folder. */
  readonly file: string;
  /** Where the file names the package. A link has none. */
  readonly position?: { readonly path: KeyPath; readonly line: number };
  readonly target: string;
  /** OpenCode cannot load the target, such as a folder that is gone. */
  readonly stale: boolean;
  readonly options: unknown;
  readonly optionLine: (path: KeyPath) => number;
}

/** A config file that OpenCode skips because it cannot parse it. */
export interface BrokenConfig {
  readonly file: string;
  readonly problem: SyntaxProblem;
  readonly mentionsAdapter: boolean;
}

interface Source {
  readonly file: string;
  readonly base: string;
  readonly text: string | undefined;
}

/** Every entry that applies in `directory`, in OpenCode's order of loading. */
export function findAdapterEntries(
  directory: string,
  env: Environment,
): { readonly entries: AdapterEntry[]; readonly broken: BrokenConfig[] } {
  const { pluginFolders, files, systemFiles } = configLocations(directory, env);
  const read = (file: string): Source => ({ file, base: dirname(file), text: readText(file) });
  const inline: Source = { file: "OPENCODE_CONFIG_CONTENT", base: directory, text: env.OPENCODE_CONFIG_CONTENT };

  const entries = pluginFolders.flatMap(discoveredEntries);
  const broken: BrokenConfig[] = [];
  for (const source of [...files.map(read), inline, ...systemFiles.map(read)]) {
    if (source.text === undefined) continue;
    const parsed = parseConfig(source.text, source.base, env);
    if (parsed.document) {
      entries.push(...configuredEntries(source, parsed.document));
    } else {
      const recovered = configuredEntries(source, { value: parsed.partial, line: () => 1 });
      const mentionsAdapter = recovered.length > 0 || source.text.includes(adapterName);
      broken.push({ file: source.file, problem: parsed.problem, mentionsAdapter });
    }
  }
  return { entries, broken };
}

/**
 * The entry whose options OpenCode uses. The first target wins, and a later entry for that same target replaces its
 * options, except that the bare name, being the plugin's id too, only switches on what is already loaded.
 */
export function loadedEntry(entries: readonly AdapterEntry[]): AdapterEntry | undefined {
  const first = entries.find(({ stale }) => !stale);
  return !first || first.target === adapterName ? first : entries.findLast(({ target }) => target === first.target);
}

function discoveredEntries(folder: string): AdapterEntry[] {
  return childrenOf(folder)
    .filter((path) => isAdapterFolder(path) || isAdapterModule(path))
    .map((path) => ({ file: path, target: path, stale: false, options: {}, optionLine: () => 1 }));
}

function childrenOf(folder: string): string[] {
  try {
    return readdirSync(folder)
      .sort()
      .map((name) => join(folder, name));
  } catch {
    return [];
  }
}

function configuredEntries({ file, base }: Source, document: Document): AdapterEntry[] {
  return listedPlugins(document.value).flatMap(({ spec, options = {}, specPath, optionsPath }) => {
    if (typeof spec !== "string" || !isRecord(options)) return [];
    const target = resolveTarget(spec, base);
    const identity = identifyTarget(target, base);
    if (!identity) return [];
    const position = { path: specPath, line: document.line(specPath) };
    const optionLine = (path: KeyPath): number => document.line([...optionsPath, ...path]);
    return [{ file, position, target, stale: identity === "stale", options, optionLine }];
  });
}

interface Listed {
  readonly spec: unknown;
  readonly options?: unknown;
  readonly specPath: KeyPath;
  readonly optionsPath: KeyPath;
}

/** An item is a string, or has options too: as a pair under `plugin`, as an object under `plugins`. */
function listedPlugins(config: unknown): Listed[] {
  const listed = (list: string, specKey: string | number, optionsKey: string | number): Listed[] => {
    const items = isRecord(config) ? config[list] : undefined;
    return (Array.isArray(items) ? items : []).map((item, index) => {
      const optionsPath = [list, index, optionsKey];
      return typeof item === "string"
        ? { spec: item, specPath: [list, index], optionsPath }
        : { spec: item?.[specKey], options: item?.[optionsKey], specPath: [list, index, specKey], optionsPath };
    });
  };
  return [...listed("plugin", 0, 1), ...listed("plugins", "package", "options")];
}
