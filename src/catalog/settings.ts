import { type Findings, type Position, refuse } from "../engine/entry.ts";
import { type KeyPath, own } from "../engine/values.ts";
import { type Violation, violationsOf } from "../engine/violations.ts";
import type { ComponentSettings, PluginSettings, Settings } from "../generated/settings.ts";
import { validators } from "../generated/validators.js";
import { findAdapterOptions } from "./host-config/index.ts";
import type { Environment } from "./places.ts";

/** The adapter's settings, or nothing when any is bad: guessing at the rest could load what the user switched off. */
export function readSettings(
  given: unknown,
  directory: string,
  env: Environment,
  findings: Findings,
): Settings | undefined {
  // The host hands over options without their file, so that is looked up only to say where a fault is.
  if (given !== undefined && validators.Settings(given)) return withComposedNames(given as Settings);

  const entry = findAdapterOptions(directory, env);
  if (entry && "problem" in entry && given === undefined) {
    const { line, message, remedy } = entry.problem;
    return refuse(findings, "settings/syntax", { file: entry.file, line }, message, remedy);
  }
  const source = entry && "options" in entry ? entry : undefined;
  const options = given ?? source?.options ?? {};
  const positionOf = (path: KeyPath): Partial<Position> =>
    source ? { file: source.file, line: source.line(path) } : {};

  const violations = violationsOf(validators.Settings, options);
  for (const violation of violations) {
    const { message, remedy } = explain(violation);
    refuse(findings, "settings/invalid", positionOf(violation.path), `${message}, so no plugin is loaded.`, remedy);
  }
  return violations.length === 0 ? withComposedNames(options as Settings) : undefined;
}

/** A name copied from a folder may have its accents decomposed, and a plugin's own never has. */
function withComposedNames(settings: Settings): Settings {
  const plugins = Object.entries(settings.plugins ?? {}).map(([name, chosen]) => [name.normalize(), chosen]);
  return plugins.length > 0 ? { ...settings, plugins: Object.fromEntries(plugins) } : settings;
}

/** One plugin's settings, with the global ones filled in beneath them. */
export function settingsFor(name: string, settings: Settings): PluginSettings {
  const { components, agents, ...rest } = own(settings.plugins, name) ?? {};
  const inherited = settings.components;
  const merged: ComponentSettings = {
    ...inherited,
    ...components,
    commands: { ...inherited?.commands, ...components?.commands },
    styles: { ...inherited?.styles, ...components?.styles },
  };
  return {
    ...rest,
    components: merged,
    agents: { modelAliases: { ...settings.agents?.modelAliases, ...agents?.modelAliases } },
  };
}

function explain({ path, cause, reason, known = [] }: Violation): { message: string; remedy: string } {
  const name = `\`${path.join(".") || "options"}\``;
  return cause === "unknown"
    ? { message: `${name} is not a setting`, remedy: `Remove it, or use one of: ${known.join(", ")}.` }
    : {
        message: `The setting ${name} ${reason}`,
        remedy: `Correct ${name} in the options of the oc-agent-plugins entry.`,
      };
}
