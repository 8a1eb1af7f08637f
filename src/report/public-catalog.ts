import type { Catalog, Components, Plugin } from "../generated/catalog.ts";

type Kind = keyof Components;

// Keys are listed, never excluded, so that one added to the catalog stays private until someone judges it harmless.
// Bodies, variables, a server's config and what a hook runs or sends can all hold secrets.

const pluginKeys = [
  "name",
  "format",
  "companion",
  "version",
  "description",
  "root",
  "origin",
  "installedIn",
  "status",
] as const;
const componentKeys = ["id", "file", "line", "held"] as const;
const promptKeys = [
  "description",
  "commandNames",
  "argumentHint",
  "model",
  "agent",
  "fork",
  "manualOnly",
  "userInvocable",
  "deniedTools",
] as const;

const keysOfKind: { readonly [Name in Kind]?: readonly (keyof Components[Name][number])[] } = {
  skills: promptKeys,
  commands: promptKeys,
  agents: ["description", "model", "color", "steps", "skills", "tools", "deniedTools", "readonly", "manualOnly"],
  rules: ["description", "always", "globs"],
  mcp: ["name", "transport"],
  hooks: ["event", "matcher", "handler"],
  restrictions: ["effect", "tools"],
};
const mainKinds: readonly Kind[] = ["skills", "commands", "agents", "rules", "mcp", "hooks"];

/** The part of a catalog that is safe to print as JSON. */
export function publicCatalog({ plugins, diagnostics, searched }: Catalog): object {
  return { plugins: plugins.map(publicPlugin), diagnostics, searched };
}

/** Whether the values of this field of a kind's components are safe to print. */
export function isPublicField(kind: Kind, key: string): boolean {
  return (keysOfKind[kind] as readonly string[] | undefined)?.includes(key) ?? false;
}

function publicPlugin(plugin: Plugin): object {
  const components = (Object.keys(plugin.components) as Kind[]).flatMap((kind) => {
    const items = plugin.components[kind].map((item) => pick(item, [...componentKeys, ...(keysOfKind[kind] ?? [])]));
    return mainKinds.includes(kind) || items.length > 0 ? [[kind, items]] : [];
  });
  return { ...pick(plugin, pluginKeys), components: Object.fromEntries(components) };
}

function pick(source: object, keys: readonly string[]): object {
  return Object.fromEntries(keys.filter((key) => key in source).map((key) => [key, Reflect.get(source, key)]));
}
