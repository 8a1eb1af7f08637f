import type { Document, SyntaxProblem } from "../../documents/document.ts";
import type { KeyPath } from "../../engine/values.ts";
import { isRecord } from "../../engine/values.ts";
import type { Environment } from "../places.ts";
import { adapterName, identifyTarget, isAdapterFolder, isAdapterModule, resolveTarget } from "./identity.ts";
import { childrenOf, configLocations } from "./locations.ts";
import { configSources, type Source } from "./sources.ts";
import { parseConfig } from "./text.ts";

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

/** A config file that OpenCode cannot parse, or whose malformed entry leaves it without the adapter. */
export interface BrokenConfig {
  readonly file: string;
  readonly problem: SyntaxProblem;
  readonly mentionsAdapter: boolean;
}

/** Every entry that applies in `directory`, in OpenCode's order of loading. */
export function findAdapterEntries(
  directory: string,
  env: Environment,
): { readonly entries: AdapterEntry[]; readonly broken: BrokenConfig[] } {
  const locations = configLocations(directory, env);
  const entries = locations.pluginFolders.flatMap(discoveredEntries);
  const broken: BrokenConfig[] = [];
  const skipped: BrokenConfig[] = [];
  for (const source of configSources(locations, directory, env)) {
    const parsed = parseConfig(source.text, source.base, env);
    if (parsed.document) {
      const configured = configuredEntries(source, parsed.document);
      entries.push(...configured.filter(({ isWellFormed }) => isWellFormed));
      skipped.push(...configured.filter(({ isWellFormed }) => !isWellFormed).map(asBroken));
    } else {
      const recovered = configuredEntries(source, { value: parsed.partial, line: () => 1 });
      const mentionsAdapter = recovered.length > 0 || source.text.includes(adapterName);
      broken.push({ file: source.file, problem: parsed.problem, mentionsAdapter });
    }
  }
  return { entries, broken: loadedEntry(entries) ? broken : [...broken, ...skipped] };
}

function asBroken({ file, optionLine }: AdapterEntry): BrokenConfig {
  const message = "OpenCode skips the adapter's entry, because its options are not one object.";
  return { file, problem: { line: optionLine([]), message, remedy: "Write them as `{}`." }, mentionsAdapter: true };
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

function configuredEntries(
  { file, base }: Source,
  document: Document,
): (AdapterEntry & Pick<Listed, "isWellFormed">)[] {
  return listedPlugins(document.value).flatMap(({ spec, options = {}, isWellFormed, specPath, optionsPath }) => {
    if (typeof spec !== "string") return [];
    const target = resolveTarget(spec, base);
    const identity = identifyTarget(target, base);
    if (!identity) return [];
    const position = { path: specPath, line: document.line(specPath) };
    const optionLine = (path: KeyPath): number => document.line([...optionsPath, ...path]);
    return [{ file, position, target, stale: identity === "stale", options, optionLine, isWellFormed }];
  });
}

interface Listed {
  readonly spec: unknown;
  readonly options?: unknown;
  /** OpenCode skips an item that is not, and reads the others. */
  readonly isWellFormed: boolean;
  readonly specPath: KeyPath;
  readonly optionsPath: KeyPath;
}

/** An item is a string, or has options too: as a pair under `plugin`, as an object under `plugins`. */
function listedPlugins(config: unknown): Listed[] {
  const listed = (list: string, specKey: string | number, optionsKey: string | number): Listed[] => {
    const items = isRecord(config) ? config[list] : undefined;
    return (Array.isArray(items) ? items : []).map((item, index) => {
      const optionsPath = [list, index, optionsKey];
      if (typeof item === "string") return { spec: item, isWellFormed: true, specPath: [list, index], optionsPath };
      const options = item?.[optionsKey];
      const isWellFormed = Array.isArray(item)
        ? item.length === 2 && isRecord(options)
        : options === undefined || isRecord(options);
      return { spec: item?.[specKey], options, isWellFormed, specPath: [list, index, specKey], optionsPath };
    });
  };
  return [...listed("plugin", 0, 1), ...listed("plugins", "package", "options")];
}
