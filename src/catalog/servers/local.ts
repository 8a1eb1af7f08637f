import { isAbsolute, resolve } from "node:path";
import { referencesTo } from "../../engine/placeholders.ts";
import { compact } from "../../engine/values.ts";
import type { LocalConfig, ServerFields } from "../../generated/catalog.ts";
import { type Draft, type PluginReader, positionOf } from "../components/reader.ts";
import { placeOf } from "../components/variables.ts";
import { isInside, resolvesInside } from "../files/containment.ts";

/** The config of a stdio server. `written` is its fields before expansion, which show what a path is relative to. */
export function localConfig(
  draft: Draft<ServerFields>,
  plugin: PluginReader,
  written: ServerFields,
): LocalConfig | undefined {
  const { command = "", args = [], env = {}, anchored } = draft.fields;
  const root = plugin.folder.path;
  const escapes = (target: string): undefined =>
    plugin.refuse(
      "mcp/escape",
      positionOf(draft, target),
      `\`${target}\` leads outside the plugin, so the server is refused.`,
      "Keep it inside the plugin or its data directory.",
    );

  if (command.trim() === "") {
    const message = "`command` is empty once its variables are filled in, so the server is refused.";
    return plugin.refuse("mcp/invalid", positionOf(draft, "command"), message, "Give what it uses a value.");
  }

  const cwd = draft.fields.cwd === undefined ? (anchored ? root : undefined) : resolve(root, draft.fields.cwd);
  if (cwd !== undefined && !resolvesInside(boundaryOf(written.cwd ?? "", "cwd", draft, plugin) ?? root, cwd))
    return escapes("cwd");

  // A relative command is the plugin's own file only when it is resolved from a folder of the plugin.
  const base = anchored ? root : cwd;
  const isOwnRelative = !isAbsolute(command) && /[/\\]/.test(command) && base !== undefined && isInside(root, base);
  const isOwn = isOwnRelative || boundaryOf(written.command ?? "", "command", draft, plugin) === root;
  const executable = isOwn ? resolve(base ?? root, command) : command;
  if (isOwn && !resolvesInside(root, executable)) return escapes("command");

  if ([executable, ...args, ...Object.entries(env).flat()].some((text) => text.includes("\0"))) {
    return plugin.refuse(
      "mcp/invalid",
      positionOf(draft),
      "This server's command line holds a NUL, so it is refused.",
      "Remove the character.",
    );
  }
  return compact({ type: "local", command: [executable, ...args], cwd, environment: environmentOf(draft, plugin) });
}

/** The folder that a path must stay in when it starts with a variable: that variable's. */
export function boundaryOf(
  path: string,
  target: "cwd" | "command" | "envFile",
  draft: Draft<ServerFields>,
  plugin: PluginReader,
): string | undefined {
  const [, inner] = /^\$\{([^{}]+)\}/.exec(path) ?? [];
  const [reference] = inner === undefined ? [] : referencesTo(inner, draft.format, draft.expansions[target] ?? []);
  if (!reference) return undefined;
  // An option or an environment variable is the user's own choice of place, so it bounds nothing.
  const isUsersChoice = reference.kind === "option" || reference.kind === "environment";
  return isUsersChoice ? resolve(plugin.folder.path, draft.fields[target] ?? "") : placeOf(reference.kind, plugin);
}

function environmentOf({ fields, format }: Draft<ServerFields>, plugin: PluginReader): Record<string, string> {
  const exported = (fields.exports ?? []).flatMap((kind) =>
    (format.variables?.[kind] ?? []).map((name): [string, string] => [name, placeOf(kind, plugin) ?? ""]),
  );
  return { ...fields.env, ...Object.fromEntries(exported) };
}
