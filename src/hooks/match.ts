import { looseEntry, pick } from "../engine/projection.ts";
import type { ToolRule } from "../generated/catalog.ts";
import type { DialectFile, Facts } from "../generated/dialect.ts";
import { toolFacts } from "./facts.ts";
import { type ActiveHook, matchesToolName, wantsTool } from "./roster.ts";
import { type Call, type View, viewsOf } from "./views.ts";

export interface Occasion {
  readonly directory: string;
  /** They may depend on whose hook asks. */
  facts(hook: ActiveHook): Facts;
  readonly call?: Call;
}

interface Run {
  readonly facts: Facts;
  readonly view?: View;
}

/** A hook with each time that it must run: once, or once for each file of a patch. */
export interface Match {
  readonly hook: ActiveHook;
  readonly runs: readonly Run[];
  /** It sees all of the call. */
  readonly isWhole: boolean;
}

/** Throws on a patch that cannot be read. Of a plugin's identical handlers, one runs. */
export function matchHooks(
  hooks: readonly ActiveHook[],
  occasion: Occasion,
  meets: (rule: ToolRule, view: View) => boolean,
): Match[] {
  const { call, directory } = occasion;
  const viewed = new Map<DialectFile, View[]>();
  const seen = new Set<string>();

  return hooks.flatMap((hook) => {
    const { speaks, plugin, launch, condition } = hook;
    const views = call ? (viewed.get(speaks) ?? viewsOf(call, speaks, directory)) : [undefined];
    if (call) viewed.set(speaks, views as View[]);

    const runs = views.flatMap((view, index): Run[] => {
      if (view && !wantsTool(hook, view.tool)) return [];
      if (condition && !(view && condition.some((rule) => meets(rule, view)))) return [];
      const facts = { ...occasion.facts(hook), tool: view && toolFacts(view, call?.result, speaks) };
      if (
        hook.matches &&
        !matchesToolName(hook) &&
        !hook.matches(String(pick(hook.contract.matches, looseEntry(facts)) ?? ""))
      )
        return [];
      const identity = JSON.stringify([
        plugin.name,
        index,
        { ...launch.fields, matcher: undefined, condition: undefined },
      ]);
      return seen.size < seen.add(identity).size ? [{ facts, view }] : [];
    });
    return runs.length > 0 ? { hook, runs, isWhole: runs.length === views.length } : [];
  });
}
