import { resolve } from "node:path";
import type { Format } from "../../engine/mapping.ts";
import type { Reference } from "../../engine/placeholders.ts";
import { compact, own } from "../../engine/values.ts";
import type { HookFields, HookLaunch } from "../../generated/catalog.ts";
import { modelOf } from "../components/models.ts";
import { type Option, optionVariables, secretsOf } from "../components/options.ts";
import { type Draft, type PluginReader, positionOf } from "../components/reader.ts";
import { expandFields, placeOf } from "../components/variables.ts";
import { resolvesInside } from "../files/containment.ts";
import { projectRoot } from "../places.ts";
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
  const directory = directoryOf({ ...draft, fields: { ...fields, command } }, plugin);
  if (directory === undefined) return undefined;
  const { loopLimit = dialect.stopLimit } = fields;
  const chosenLimit = plugin.settings.hooks?.stopLimit;
  return compact({
    fields: compact({ ...fields, model: modelOf(draft, plugin) }),
    script: fields.args ? undefined : command,
    variables: Object.fromEntries(variables),
    environment: { ...optionVariables(dialect.optionVariables, options), ...fields.env },
    directory,
    secrets: secretsOf(options, plugin),
    stopLimit: chosenLimit ?? loopLimit ?? undefined,
    // The user's own limit counts the whole turn.
    toolsResetStopLimit: chosenLimit === undefined && dialect.toolsResetStopLimit,
  });
}

function directoryOf(draft: Draft<HookFields>, plugin: PluginReader): string | undefined {
  const { cwd, command } = draft.fields;
  const { folder, loading, dataDirectory } = plugin;
  const usual = draft.format.dialect?.directory;
  if (cwd === undefined) {
    const isOwn = usual === "plugin" || (usual === "plugin-if-named" && namesOwnFile(command, plugin));
    return isOwn ? folder.path : loading.directory;
  }

  const repository = projectRoot(loading.directory);
  const directory = resolve(repository, cwd);
  if ([repository, folder.path, dataDirectory].some((bound) => resolvesInside(bound, directory))) return directory;
  const message = "`cwd` leads outside the project and the plugin, so the hook does not run.";
  return plugin.refuse("hooks/escape", positionOf(draft, "cwd"), message, "Keep it inside one of them.");
}

/** For the plugin's own paths in a command, `$NAME` means `${NAME}`. */
function withBraces({ fields, format }: Draft<HookFields>): HookFields {
  const names = Object.values(format.variables ?? {}).flat();
  const braced = (all: string, name: string): string => (names.includes(name) ? `\${${name}}` : all);
  return compact({ ...fields, command: fields.command?.replace(/(?<!\\)\$(\w+)/g, braced) });
}

function namesOwnFile(command: string | undefined, { folder }: PluginReader): boolean {
  return (command?.match(/"[^"]*"|'[^']*'|[^\s;&|]+/g) ?? []).some(
    (word) => folder.find(word.replace(/["']/g, ""))?.type === "file",
  );
}
