import type { Diagnostic } from "../../generated/catalog.ts";
import { defaultBudget, type Folding, fold, pricedShelvesOf } from "../../skills/folding.ts";
import type { Skill } from "../../skills/skill.ts";
import { type Adapter, perScan } from "../adapter.ts";
import { shippedSkills } from "./names.ts";
import { settingsOf } from "./settings.ts";

/** Which plugins fold. It holds for every agent and session, as OpenCode has one list of skills for them all. */
export const foldingOf = perScan((adapter): Folding => {
  const shelves = pricedShelvesOf(shippedSkills(adapter.inventory));
  return fold(shelves, settingsOf(adapter)?.listingBudget ?? defaultBudget);
});

export function isFolded({ plugin }: Pick<Skill, "plugin">, adapter: Adapter): boolean {
  return plugin !== undefined && foldingOf(adapter).folded.has(plugin.name);
}

/** For the report. */
export function foldingNotes(adapter: Adapter): Diagnostic[] {
  return [...foldingOf(adapter).folded].map((plugin) => ({
    rule: "opencode/folded",
    severity: "info",
    plugin,
    message: "Its skills are folded: the model finds them by searching.",
    remedy: "To have them listed, raise `skills.listingBudget`.",
  }));
}
