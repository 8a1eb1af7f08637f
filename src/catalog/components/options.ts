import { isRecord, own } from "../../engine/values.ts";
import type { OptionFields } from "../../generated/catalog.ts";
import type { OptionValue } from "../../generated/settings.ts";
import type { PluginReader } from "./reader.ts";

/** An option that the plugin declares, with what the user's settings make of it. */
export interface Option {
  readonly isSecret: boolean;
  readonly isConfigured: boolean;
  readonly value?: string;
  /** Why components that use it must wait. Absent without a value, it is optional and unset. */
  readonly problem?: { readonly message: string; readonly remedy: string };
}

export function readOptions(plugin: PluginReader): Map<string, Option> {
  const drafts = plugin.read("options");
  reportUndeclared(
    drafts.map(({ fields }) => fields),
    plugin,
  );
  return new Map(
    drafts.map(({ fields, envelope }) => {
      const required = fields.required ?? envelope?.required?.includes(fields.name);
      return [fields.name, resolveOption({ ...fields, required }, plugin)];
    }),
  );
}

/** The environment variables that the user named in a plugin's configuration, which is their consent to its use. */
export function configuredVariables({ settings: { configuration } }: PluginReader): string[] {
  const values = [...Object.values(configuration?.userConfig ?? {}), ...Object.values(configuration?.variables ?? {})];
  return values.flatMap((value) => (isRecord(value) ? [String(value.env)] : []));
}

/** A mistyped name would otherwise leave the option on its default without a word. */
function reportUndeclared(declared: readonly OptionFields[], plugin: PluginReader): void {
  for (const setting of ["userConfig", "variables"] as const) {
    const names = declared.filter((option) => option.setting === setting).map(({ name }) => name);
    for (const name of Object.keys(plugin.settings.configuration?.[setting] ?? {})) {
      if (names.includes(name)) continue;
      plugin.report({
        rule: "options/unknown",
        severity: "warning",
        file: plugin.folder.path,
        message: `\`plugins.${plugin.name}.configuration.${setting}.${name}\` names no option of this plugin, so it fills nothing in.`,
        remedy: names.length > 0 ? `Remove it, or use one of: ${names.join(", ")}.` : "Remove it.",
      });
    }
  }
}

function resolveOption(option: OptionFields, plugin: PluginReader): Option {
  const { name, setting } = option;
  const { configuration } = plugin.settings;
  const isSecret = Boolean(option.sensitive) && !(option.publishable && configuration?.publicVariables?.includes(name));
  const given = own(configuration?.[setting], name) ?? (isSecret ? undefined : savedValue(option, plugin));
  const state = { isSecret, isConfigured: given !== undefined };
  const unusable = (reason: string): Option => {
    const example = isSecret ? `{ "env": "${name.toUpperCase()}" }` : "its value";
    const remedy = `Set \`plugins.${plugin.name}.configuration.${setting}.${name}\` to ${example}.`;
    return { ...state, problem: { message: `The option ${name} ${reason}`, remedy } };
  };

  if (given === undefined) {
    if (option.default !== undefined) return { ...state, value: String(option.default) };
    return option.required ? unusable("has no value") : state;
  }
  const isReference = typeof given === "object" && "env" in given;
  if (isSecret && !isReference) return unusable("is a secret, and must come from the environment");

  const value = isReference ? own(plugin.loading.env, given.env) : given;
  if (value === undefined) return unusable("comes from an environment variable that is not set");
  const mismatch = mismatchOf(isReference ? fromText(String(value), option) : value, option);
  return mismatch ? unusable(mismatch) : { ...state, value: String(value) };
}

/** What the user saved in the tool that installed the plugin, which may keep any type as text. */
function savedValue(option: OptionFields, { installation }: PluginReader): OptionValue | undefined {
  const saved = installation?.savedOption(option.name);
  return typeof saved === "string" ? fromText(saved, option) : saved;
}

function fromText(text: string, { type, multiple }: OptionFields): OptionValue {
  if (multiple || type === "list") return text.split(",");
  if (type === "number" && text.trim() !== "" && Number.isFinite(Number(text))) return Number(text);
  return type === "boolean" && ["true", "false"].includes(text) ? text === "true" : text;
}

function mismatchOf(
  value: OptionValue,
  { type, multiple, choices, minimum, maximum }: OptionFields,
): string | undefined {
  const expected = multiple ? "list" : type;
  if (expected && expected !== (Array.isArray(value) ? "list" : typeof value)) return `must be a ${expected}`;
  if (choices && ![value].flat().every((item) => choices.some((choice) => choice === item))) {
    return `must be one of ${choices.join(", ")}`;
  }
  if (typeof value !== "number") return undefined;
  if (minimum !== undefined && value < minimum) return `must be at least ${minimum}`;
  return maximum !== undefined && value > maximum ? `must be at most ${maximum}` : undefined;
}
