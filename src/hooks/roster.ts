import { dialectId } from "../catalog/hooks/dialects.ts";
import { compileMatcher, type Matcher } from "../engine/matcher.ts";
import { asList, own } from "../engine/values.ts";
import type { Hook, HookLaunch, Plugin } from "../generated/catalog.ts";
import type { DialectFile, EventContract, Moment } from "../generated/dialect.ts";
import { formats } from "../generated/formats.ts";
import { namesOf, type Tool, viewedTools } from "./tools.ts";

/** A hook that may run, with all that its dialect says about it. */
export interface ActiveHook extends Hook {
  readonly plugin: Plugin;
  readonly launch: HookLaunch;
  readonly speaks: DialectFile;
  readonly contract: EventContract;
  readonly matches?: Matcher;
}

/** The hooks of one scan, arranged so that a moment or a tool that none wants costs one lookup. */
export class HookRoster {
  readonly all: readonly ActiveHook[];
  readonly dialects: ReadonlySet<DialectFile>;
  private readonly selections = new Map<string, readonly ActiveHook[]>();

  constructor(plugins: readonly Plugin[], canRun: (hook: ActiveHook) => boolean) {
    this.all = plugins
      .flatMap((plugin) => plugin.components.hooks.flatMap((hook) => activate(hook, plugin) ?? []))
      .filter(canRun);
    this.dialects = new Set(this.all.map(({ speaks }) => speaks));
  }

  /** With a tool, just those that its name does not rule out. */
  at(moment: Moment, tool?: Tool): readonly ActiveHook[] {
    const key = `${moment} ${tool?.id ?? ""}`;
    const hooks =
      this.selections.get(key) ??
      this.all.filter(
        (hook) =>
          asList(hook.contract.at).includes(moment) &&
          (!tool || viewedTools(tool, hook.speaks).some((seen) => wantsTool(hook, seen))),
      );
    this.selections.set(key, hooks);
    return hooks;
  }
}

export function matchesToolName({ contract }: ActiveHook): boolean {
  return contract.matches === "$.tool.name";
}

export function wantsTool(hook: ActiveHook, tool: Tool): boolean {
  const { contract, matches, speaks } = hook;
  if (contract.tools && !contract.tools.includes(tool.server ? "mcp" : tool.id)) return false;
  return !matches || !matchesToolName(hook) || namesOf(tool, speaks).some(matches);
}

function activate(hook: Hook, plugin: Plugin): ActiveHook | undefined {
  const speaks = formats.find((format) => dialectId(format) === hook.dialect)?.dialect;
  const contract = own(speaks?.events, hook.event);
  if (!hook.launch || !speaks || !contract) return undefined;
  const matches = contract.matches ? compileMatcher(hook.matcher, speaks.matcher) : undefined;
  return { ...hook, launch: hook.launch, plugin, speaks, contract, matches };
}
