// Two OpenCode plugins that stand on either side of the adapter, and time all that it does for a tool call.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { join } from "node:path";

// OpenCode loads this module once for each plugin.
const started = Symbol.for("probe.started");
let total = 0;

export const opening = {
  id: "probe-opening",
  async setup(ctx) {
    for (const name of ["execute.before", "execute.after"]) {
      await ctx.tool.hook(name, () => {
        globalThis[started] = performance.now();
      });
    }
  },
};

export const closing = {
  id: "probe-closing",
  async setup(ctx) {
    await ctx.tool.hook("execute.before", () => {
      total = performance.now() - globalThis[started];
    });
    await ctx.tool.hook("execute.after", async () => {
      total += performance.now() - globalThis[started];
      const line = JSON.stringify({ adapter: total, process: await timeProcess() });
      appendFileSync(join(ctx.location.directory, "times.jsonl"), `${line}\n`);
    });
  },
};

/** The hook's own process, with nothing around it. */
async function timeProcess() {
  const start = performance.now();
  const child = spawn("bash", ["--norc", "-c", "true"]);
  child.stdin.on("error", () => {}).end("{}");
  await once(child, "close");
  return performance.now() - start;
}
