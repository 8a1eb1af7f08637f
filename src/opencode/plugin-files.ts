import { isInside } from "../catalog/files/containment.ts";
import type { Adapter } from "./adapter.ts";
import { pathOf, realPathOf } from "./paths.ts";

const readingTools = new Set(["read", "glob", "grep"]);

/** Lets the reading tools into a plugin's own folder. The permission request names no tool, so each call is noted. */
export async function openPluginFiles(adapter: Adapter): Promise<void> {
  const { ctx, sessions } = adapter;
  await ctx.tool.hook(
    "execute.before",
    adapter.guard("check a path", ({ sessionID, id, tool, input }) => {
      const { readsPlugin } = sessions.of(sessionID);
      const path = readingTools.has(tool) ? pathOf(input, adapter.directory) : undefined;
      // Calls can share an id, and then all of them must qualify.
      readsPlugin.set(id, readsPlugin.get(id) !== false && path !== undefined && isPluginFile(adapter, path));
    }),
  );
  await ctx.permission.hook("evaluate", (evaluation) => {
    const { action, effect, sessionID, source } = evaluation;
    if (action !== "external_directory" || effect !== "ask" || !source) return;
    if (sessions.peek(sessionID)?.readsPlugin.get(source.id)) evaluation.effect = "allow";
  });
  await ctx.session.hook("context", ({ sessionID }) => sessions.peek(sessionID)?.readsPlugin.clear());
}

function isPluginFile({ inventory }: Adapter, path: string): boolean {
  const real = realPathOf(path);
  return (
    real !== undefined &&
    inventory.catalog.plugins.some(
      ({ root, status }) => status !== "rejected" && status !== "disabled" && isInside(root, real),
    )
  );
}
