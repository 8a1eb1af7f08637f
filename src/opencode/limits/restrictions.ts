import type { Restriction } from "../../generated/catalog.ts";
import { asDescription } from "../../prompt/description.ts";
import { perScan } from "../adapter.ts";
import { everyOne } from "../inventory.ts";
import type { Limit } from "./limit.ts";

/** The plugins' limits on every session. Those under `ask` list, as denied, what needs the user's approval. */
export const restrictionsOf = perScan(({ inventory }): Record<Restriction["effect"], Limit[]> => {
  const all = everyOne(inventory.catalog, ({ restrictions }) => restrictions);
  const limitsThat = (wanted: Restriction["effect"]): Limit[] =>
    all
      .filter(({ effect }) => effect === wanted)
      .map(({ plugin, tools, reason }) => ({
        id: `a session with the plugin ${plugin.name}`,
        deniedTools: tools,
        reason: reason && asDescription(reason),
      }));
  return { deny: limitsThat("deny"), ask: limitsThat("ask") };
});
