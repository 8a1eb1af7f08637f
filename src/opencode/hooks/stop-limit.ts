import { titleOf } from "../../hooks/combine.ts";
import type { ActiveHook } from "../../hooks/roster.ts";

/** Bounds a turn where the vendor does not, since each continuation costs the user a request or more. */
const mostContinuations = 100;

/** The limit that stops a hook from continuing a turn again, if there is one. */
export function limitReachedBy({ launch }: ActiveHook, inTurn: number, sinceTool = inTurn): number | undefined {
  const { stopLimit = mostContinuations, toolsResetStopLimit } = launch;
  if ((toolsResetStopLimit ? sinceTool : inTurn) >= stopLimit) return stopLimit;
  return toolsResetStopLimit && inTurn >= mostContinuations ? mostContinuations : undefined;
}

export function describeLimit(hook: ActiveHook, limit: number): string {
  return `The ${titleOf(hook)} reached its limit of ${limit} continued turns. To change it, set \`plugins.${hook.plugin.name}.hooks.stopLimit\`.`;
}
