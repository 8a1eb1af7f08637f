import { dirname } from "node:path";
import { isInside, realPathOf, resolvesInside } from "../catalog/files/containment.ts";
import { type Adapter, perScan } from "./adapter.ts";
import { pathOf } from "./host/tool-input.ts";

const readingTools = new Set(["read", "glob", "grep"]);
const fileTools = new Set([...readingTools, "edit", "write"]);

const rootsIn = perScan(({ inventory: { catalog } }) => {
  const loaded = catalog.plugins.filter(({ status }) => status !== "rejected" && status !== "disabled");
  return new Set(loaded.map(({ root }) => root));
});

/** Lets the reading tools into a plugin's own folder. The permission request names no tool, so each call is noted. */
export async function openPluginFiles(adapter: Adapter): Promise<void> {
  const { ctx, sessions } = adapter;
  // Unguarded: the error refuses the call. OpenCode judges a path as written, so a link would pass for a plugin's file.
  await ctx.tool.hook("execute.before", ({ tool, input }) => {
    const path = fileTools.has(tool) ? pathOf(input, adapter.directory) : undefined;
    if (path !== undefined && leavesPlugin(adapter, path)) {
      throw new Error("Permission denied: this path follows a link out of its plugin.");
    }
  });
  await ctx.tool.hook(
    "execute.before",
    adapter.guard("check a path", ({ sessionID, id, tool, input }) => {
      const { readsPlugin } = sessions.of(sessionID);
      const path = readingTools.has(tool) ? pathOf(input, adapter.directory) : undefined;
      // Calls can share an id, and then all of them must qualify.
      readsPlugin.set(
        id,
        readsPlugin.get(id) !== false && path !== undefined && rootAround(adapter, path) !== undefined,
      );
    }),
  );
  await ctx.permission.hook("evaluate", (evaluation) => {
    const { action, effect, sessionID, source } = evaluation;
    if (action !== "external_directory" || effect !== "ask" || !source) return;
    if (sessions.peek(sessionID)?.readsPlugin.get(source.id)) evaluation.effect = "allow";
  });
  await ctx.session.hook("context", ({ sessionID }) => sessions.peek(sessionID)?.readsPlugin.clear());
}

/** Whether a path enters a plugin and then leaves it by one of the plugin's links. */
function leavesPlugin(adapter: Adapter, path: string): boolean {
  const real = realPathOf(path);
  if (real === undefined || real === path) return false;
  for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder)) {
    const root = rootAround(adapter, folder);
    // A session inside a plugin is its author's, and the links there are their own.
    if (root !== undefined && !resolvesInside(root, adapter.directory)) return !isInside(root, real);
  }
  return false;
}

/** The root of the nearest loaded plugin that a path really lies in. */
function rootAround(adapter: Adapter, path: string): string | undefined {
  const roots = rootsIn(adapter);
  let folder = realPathOf(path);
  while (folder !== undefined && !roots.has(folder)) folder = folder === dirname(folder) ? undefined : dirname(folder);
  return folder;
}
