import { compact } from "../../engine/values.ts";
import type { Rule, RuleFields } from "../../generated/catalog.ts";
import { rulePrefix } from "../names.ts";
import type { Ids } from "./ids.ts";
import { withImports } from "./imports.ts";
import type { Option } from "./options.ts";
import { componentOf, type PluginReader } from "./reader.ts";
import { expandText } from "./text.ts";

/** `ids` is the skills' namespace, since a rule that is not always on is registered as a skill. */
export function readRules(plugin: PluginReader, options: ReadonlyMap<string, Option>, ids: Ids): Rule[] {
  return plugin.read("rules").flatMap((draft) => {
    const id = ids.claim(draft, rulePrefix);
    const body = draft.fields.imports ? withImports(draft.fields.body, draft, plugin) : draft.fields.body;
    if (id === undefined || body === undefined) return [];
    const expanded = expandText({ ...draft, fields: { ...draft.fields, body } }, plugin, options);
    if (!expanded) return [];
    const { fields, held } = expanded;
    return compact<Rule>({ ...componentOf(id, draft), ...fields, held, listing: listingOf(fields) });
  });
}

function listingOf({ always, description, globs = [] }: RuleFields): string | undefined {
  if (always) return undefined;
  const scope = globs.length > 0 ? `Applies to files matching ${globs.join(", ")}` : undefined;
  return description && scope ? `${description} (${scope})` : (description ?? scope);
}
