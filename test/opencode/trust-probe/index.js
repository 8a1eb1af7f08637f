// An OpenCode plugin that asks about each plugin's consent before every tool call, and saves the answers and timings.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Adapter } from "../../../src/opencode/adapter.ts";
import { isStillTrusted } from "../../../src/opencode/trust/lapse.ts";

function measure(ask) {
  const times = Array.from({ length: 301 }, () => {
    const start = performance.now();
    ask();
    return performance.now() - start;
  });
  return { isTrusted: ask(), medianMs: times.sort((a, b) => a - b)[150] };
}

async function setup(ctx) {
  const adapter = new Adapter(ctx);
  await ctx.tool.hook("execute.before", ({ sessionID }) => {
    const { plugins } = adapter.inventory.catalog;
    const rows = plugins.map((plugin) => [plugin.name, measure(() => isStillTrusted(adapter, plugin, sessionID))]);
    writeFileSync(join(adapter.directory, "answers.json"), JSON.stringify(Object.fromEntries(rows)));
  });
  return () => adapter.close();
}

export default { id: "trust-probe", setup };
