import { fromText, mismatchOf } from "../../engine/value-schema.ts";
import { isRecord, own } from "../../engine/values.ts";
import type { OptionFields, ValueSchema } from "../../generated/catalog.ts";
import { settingSnippet } from "../remedies/setting-snippet.ts";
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

/** Each option that has a value, under the variable that `spelling` makes of its name. */
export function optionVariables(
  spelling: string | undefined,
  options: ReadonlyMap<string, Option>,
): Record<string, string> {
  const variableFor = (name: string): string | undefined =>
    spelling === "*" ? name : spelling?.replace("*", name.replace(/\W/g, "_").toUpperCase());
  const pairs = [...options].map(([name, { value }]) => [variableFor(name), value]);
  return Object.fromEntries(pairs.filter((pair) => !pair.includes(undefined)));
}

/** A process also inherits the variable of a secret's name, which may be where its value comes from. */
export function secretsOf(options: ReadonlyMap<string, Option>, { loading }: PluginReader): string[] {
  return [...options].flatMap(([name, { isSecret, value = own(loading.env, name) }]) => (isSecret && value) || []);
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
  const schema: ValueSchema = option.multiple ? { type: "array", items: option.schema } : (option.schema ?? {});
  const written = own(configuration?.[setting], name);
  const given = written ?? (isSecret ? undefined : plugin.installation?.savedOption(name));
  const state = { isSecret, isConfigured: given !== undefined };
  const unusable = (reason: string): Option => {
    const example = isSecret ? { env: name.replace(/\W/g, "_").toUpperCase() } : exampleOf(schema);
    const snippet = settingSnippet(plugin.name, ["configuration", setting, name], example);
    const remedy = `Set \`plugins.${plugin.name}.configuration.${setting}.${name}\` in the adapter's options, as in ${snippet}`;
    return { ...state, problem: { message: `The option ${name} ${reason}`, remedy } };
  };

  if (given === undefined) {
    if (option.default === undefined) return option.required ? unusable("has no value") : state;
    // It fills in as text, so `80` and `"80"` are the same default.
    const value = String(option.default);
    const mismatch = mismatchOf(option.default, schema) && mismatchOf(fromText(value, schema), schema);
    return mismatch ? unusable(`has an unusable default: it ${mismatch}`) : { ...state, value };
  }
  const isReference = typeof given === "object" && "env" in given;
  if (isSecret && !isReference) return unusable("is a secret, and must come from the environment");

  const value = isReference ? own(plugin.loading.env, given.env) : given;
  if (value === undefined) return unusable("comes from an environment variable that is not set");
  // The environment and other tools keep any type as text. The settings do so for an object and a list's items.
  const isText = value !== written || Array.isArray(value) || schema.type === "object";
  const mismatch = mismatchOf(isText ? fromText(value, schema) : value, schema);
  return mismatch ? unusable(mismatch) : { ...state, value: String(value) };
}

function exampleOf({ type, enum: choices, minimum = 0 }: ValueSchema): unknown {
  if (choices) return choices[0];
  const examples: Record<string, unknown> = {
    number: minimum,
    integer: minimum,
    boolean: true,
    array: ["..."],
    object: "{}",
  };
  return examples[String(type)] ?? "...";
}
