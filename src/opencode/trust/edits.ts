import { canonical, isInside, realPathOf, resolvesInside } from "../../catalog/files/containment.ts";
import { resolveUserPath } from "../../catalog/places.ts";
import { consentFolder } from "../../catalog/trust/store.ts";
import type { Plugin } from "../../generated/catalog.ts";
import { printable } from "../../report/text.ts";
import { type Adapter, perScan } from "../adapter.ts";
import { notifyNow } from "../notices.ts";
import { endOfConsent, sourcesOf, topSession } from "./lapse.ts";

const runKinds = ["hooks", "monitors"] as const;

/** Each plugin that the user lets run something, with the real paths that decide what that is. */
const trustedIn = perScan((adapter) =>
  adapter.inventory.catalog.plugins.flatMap((plugin) => {
    const granted = plugin.trust?.needs.filter(({ kind, grantedBy }) => kind !== "variables" && grantedBy) ?? [];
    // A session inside a plugin is its author's, and consent by a setting outlasts their edits.
    const isAtStake = granted.some(
      ({ grantedBy }) => grantedBy === "stored" || !resolvesInside(plugin.root, adapter.directory),
    );
    if (!isAtStake) return [];
    return { plugin, paths: [plugin.root, ...sourcesOf(plugin, adapter)].map(canonical) };
  }),
);

/** Asks before the model changes what the user has trusted, which would switch a guard off or run the model's code. */
export async function askBeforeTrustedEdits(adapter: Adapter): Promise<void> {
  // Unguarded: any error here refuses the edit.
  await adapter.ctx.permission.hook("evaluate", async (evaluation) => {
    const { action, effect, resources, sessionID } = evaluation;
    if (action !== "edit" || effect === "deny") return;
    const reason = resources.map((resource) => concernAbout(resource, adapter)).find(Boolean);
    if (!reason) return;
    evaluation.effect = "ask";
    evaluation.message = reason;
    // The dialog has no place for a reason.
    await notifyNow(adapter, await topSession(adapter, sessionID), reason);
  });
}

function concernAbout(written: string, adapter: Adapter): string | undefined {
  const path = realPathOf(resolveUserPath(written, adapter.directory, process.env));
  if (path !== undefined && resolvesInside(consentFolder(process.env), path))
    return "This edit changes the record of which plugins you trust.";
  // A link that dangles can create a file anywhere.
  const touched = trustedIn(adapter).find(
    ({ plugin, paths }) => paths.some((each) => !path || isInside(each, path)) && stillRuns(plugin, adapter),
  );
  return touched && printable(`This edit can change or stop the hooks and monitors of ${touched.plugin.name}.`);
}

function stillRuns(plugin: Plugin, adapter: Adapter): boolean {
  return runKinds.some(
    (kind) => plugin.components[kind].some(({ held }) => !held) && !endOfConsent(adapter, plugin, kind),
  );
}
