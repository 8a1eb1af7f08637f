import type { ToolRule } from "../generated/catalog.ts";
import type { BridgeContext } from "./bridges.ts";
import { convert, InvalidValue } from "./converters.ts";

// Strict enough that the raw text of a field which YAML could not read is no list of tools.
const ruleSyntax = /^(\*|\w[\w*./:@-]*(?<!:))(?:\((.*)\))?$/s;

/** Tools whose pattern is a list of ids rather than one command or path. */
const takesIdList = new Set(["subagent", "skill"]);

const longestServerName = 128;

/** Reads items such as `Run(git:*)` as rules on OpenCode's tools. A name that it does not know yields none. */
export function toolRules(items: readonly string[], context: BridgeContext): ToolRule[] {
  return items.flatMap((item) => {
    const [, name, pattern] = ruleSyntax.exec(item) ?? [];
    if (name === undefined) throw new InvalidValue("must list tool names, each with an optional (pattern)");

    const rules = rulesForName(name, context);
    if (!rules) context.note(`The tool name \`${name}\` is unknown, so it is left out.`, "Correct or remove the name.");
    return (rules ?? []).flatMap((rule) => narrow(rule, pattern?.trim(), context));
  });
}

/** A server's or tool's name as OpenCode writes it inside a tool id. */
export function sanitizeToolName(name: string): string {
  return name.replace(/[^\w-]/g, "_");
}

function rulesForName(name: string, context: BridgeContext): ToolRule[] | undefined {
  if (name === "*") return [{ tool: "*" }];
  const known = Object.entries(context.format.tools.names).find(([key]) => key.toLowerCase() === name.toLowerCase());
  if (known) return known[1].map((tool) => ({ tool }));
  const { mcp: spellings = [] } = context.format.tools;
  const served = spellings.map((spelling) => serverRules(name, spelling, context)).find(({ length }) => length > 0);
  return served?.flatMap(({ server = "", tool }) => serversNamed(server, context).map((id) => ({ server: id, tool })));
}

/** Where no spelling of a tool has room for a plugin, a server's bare name may mean the plugin's own. */
export function serversNamed(name: string, { format, plugin }: Pick<BridgeContext, "format" | "plugin">): string[] {
  const isExact = name === "*" || !plugin || format.tools.mcp?.some((spelling) => spelling.includes("{plugin}"));
  return isExact ? [name] : [`${plugin}-${name}`, name];
}

/** A separator may also be part of a server's name, so each way to cut the name gives a rule. */
function serverRules(name: string, spelling: string, context: BridgeContext, shortest = 1): ToolRule[] {
  const { plugin = "" } = context;
  if (shortest > longestServerName) return [];
  // The plugin's own name is tried first, since an underscore in it would otherwise end it early.
  const parts: Readonly<Record<string, string>> = {
    plugin: `${sanitizeToolName(plugin)}|[^_]+`,
    server: `.{${shortest},${longestServerName}}?`,
    tool: ".+",
  };
  const expression = spelling.replace(/\{(\w+)\}/g, (_, part: string) => `(?<${part}>${parts[part]})`);
  const { server, tool = "*", plugin: named } = new RegExp(`^${expression}$`).exec(name)?.groups ?? {};
  if (server === undefined) return [];
  const owner = named === sanitizeToolName(plugin) ? plugin : named;
  const rule = { server: [owner, server].filter(Boolean).join("-"), tool };
  return owner ? [rule] : [rule, ...serverRules(name, spelling, context, server.length + 1)];
}

function narrow(rule: ToolRule, written: string | undefined, { format }: BridgeContext): ToolRule[] {
  if (!written || written === "*") return [rule];
  const patterns = takesIdList.has(rule.tool) ? written.split(",") : [written];
  return patterns.map((pattern) => ({
    ...rule,
    pattern: String(convert(pattern.trim(), format.tools.patterns ?? [])),
  }));
}
