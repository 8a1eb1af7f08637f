import type { Format } from "../../engine/mapping.ts";
import type { Reference } from "../../engine/placeholders.ts";
import { compact, mapValues, own } from "../../engine/values.ts";
import type { HookFields, HookLaunch } from "../../generated/catalog.ts";
import { modelOf } from "../components/models.ts";
import type { Option } from "../components/options.ts";
import { type Draft, type PluginReader, positionOf } from "../components/reader.ts";
import { expandFields, placeOf } from "../components/variables.ts";
import { consentRemedy, maySend } from "../trust/consent.ts";
import { recipientOf } from "../trust/recipient.ts";

/** All that it takes to start a hook, or nothing while a value or a consent is missing. */
export function launchOf(
  draft: Draft<HookFields>,
  { dialect = {} }: Format,
  plugin: PluginReader,
  options: ReadonlyMap<string, Option>,
): HookLaunch | undefined {
  const variables = new Map<string, string>();
  let isHeld = false;
  const hold = (rule: string, target: string, message: string, remedy: string): string => {
    plugin.report({ rule, severity: "warning", ...positionOf(draft, target), message, remedy, cost: "held" });
    isHeld = true;
    return "";
  };

  const headerVariable = ({ name, fallback }: Reference, target: string): string => {
    // As at the vendor, a variable that the hook does not list is empty.
    if (!draft.fields.headerEnv?.includes(name)) return "";
    const value = own(plugin.loading.env, name);
    const host = recipientOf(draft.fields.url);
    // Asked even of an unset variable, which OpenCode's environment may have where the CLI's does not.
    const isAllowed = maySend(name, host, plugin);
    if (value === undefined) {
      return (
        fallback ??
        hold(
          "hooks/env-unset",
          target,
          `${name} is not set, so this hook is held back.`,
          `Set ${name} before you start OpenCode.`,
        )
      );
    }
    if (isAllowed) return value;
    const remedy = consentRemedy(`add "${name}" to \`plugins.${plugin.name}.mcp.allowEnv\``, plugin);
    return hold(
      "hooks/env-consent",
      target,
      `This hook would send the value of ${name} to ${host}, so it is held back.`,
      remedy,
    );
  };

  const valueFor = (reference: Reference, target: string): string | undefined => {
    if (reference.kind === "environment") return target === "headers" ? headerVariable(reference, target) : undefined;
    if (reference.kind !== "option") return placeOf(reference.kind, plugin);
    // A model reads these.
    const option = target === "prompt" ? undefined : options.get(reference.name);
    if (!option?.problem) return option && (option.value ?? reference.fallback ?? "");
    return hold(
      "options/missing",
      target,
      `${option.problem.message}, so what uses it is held back.`,
      option.problem.remedy,
    );
  };

  const written = withBraces(draft);
  const fields = expandFields({ ...draft, fields: written }, (references, target, inner) => {
    const value = references.reduce<string | undefined>(
      (found, reference) => found ?? valueFor(reference, target),
      undefined,
    );
    if (value !== undefined && target !== "headers") variables.set(inner, value);
    return value;
  });
  if (isHeld) return undefined;

  const command = (plugin.loading.platform === "win32" && written.windowsCommand) || written.command;
  const { loopLimit = dialect.stopLimit } = fields;
  const chosenLimit = plugin.settings.hooks?.stopLimit;
  return compact({
    fields: compact({ ...fields, model: modelOf(draft, plugin) }),
    script: fields.args ? undefined : command,
    variables: Object.fromEntries(variables),
    environment: optionVariables(dialect.optionVariables, options),
    directory:
      draft.format.dialect?.relativeToPlugin && namesOwnFile(command, plugin)
        ? plugin.folder.path
        : plugin.loading.directory,
    secrets: [...options.values()].flatMap(({ isSecret, value }) => (isSecret && value) || []),
    stopLimit: chosenLimit ?? loopLimit ?? undefined,
    // The user's own limit counts the whole turn.
    toolsResetStopLimit: chosenLimit === undefined && dialect.toolsResetStopLimit,
  });
}

/** In a header, and for the plugin's own paths in a command, `$NAME` means `${NAME}`. */
function withBraces({ fields, format }: Draft<HookFields>): HookFields {
  const brace = (text: string, isWanted: (name: string) => boolean): string =>
    text.replace(/(?<!\\)\$(\w+)/g, (all, name: string) => (isWanted(name) ? `\${${name}}` : all));
  const names = Object.values(format.variables ?? {}).flat();
  return compact({
    ...fields,
    command: fields.command && brace(fields.command, (name) => names.includes(name)),
    headers: fields.headers && mapValues(fields.headers, (value) => brace(value, () => true)),
  });
}

function optionVariables(spelling: string | undefined, options: ReadonlyMap<string, Option>): Record<string, string> {
  const pairs = [...options].flatMap(([name, { value }]) =>
    spelling && value !== undefined ? [[spelling.replace("*", name.replace(/\W/g, "_").toUpperCase()), value]] : [],
  );
  return Object.fromEntries(pairs);
}

function namesOwnFile(command: string | undefined, { folder }: PluginReader): boolean {
  return (command?.match(/"[^"]*"|'[^']*'|[^\s;&|]+/g) ?? []).some(
    (word) => folder.find(word.replace(/["']/g, ""))?.type === "file",
  );
}
