import type { Plugin } from "@opencode/plugin";
import { loadCatalog } from "../catalog/load.ts";

function setup(ctx: Plugin.Context): void {
  loadCatalog({ directory: ctx.location.directory, env: process.env, options: ctx.options });
}

export default { id: "oc-agent-plugins", setup } satisfies Plugin.Plugin;
