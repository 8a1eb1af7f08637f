import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { builtCli, checkout } from "../host/checkout.ts";
import { cleanEnvironment } from "../host/environment.ts";
import { startModel } from "../host/model.ts";
import { newProject, throwawayFolder } from "../host/profile.ts";
import { startServer } from "../host/server.ts";
import { madeUpPackage, writeFiles } from "./plugins.ts";
import { median } from "./timing.ts";

const calls = 60;
const probeModule = new URL("hook-probe.js", import.meta.url).href;

/** The adapter's time for one `read`, with a 50-file plugin that the user has trusted by command. */
export async function measureHooks(): Promise<Record<string, Record<string, number>>> {
  const home = throwawayFolder();
  const [server, model] = await Promise.all([startServer({ home }), startModel()]);
  const probe = (name: string): string =>
    writeFiles(throwawayFolder(), [["index.js", `export { ${name} as default } from "${probeModule}";`]]);
  const plugins = [probe("opening"), checkout, probe("closing")];

  async function measure(
    matchers: readonly string[],
    earlierMessages = 0,
  ): Promise<{ adapter: number; process: number }> {
    const project = newProject(server, { ...model.config, plugins });
    const groups = matchers.map((matcher) => ({ matcher, hooks: [{ type: "command", command: "true" }] }));
    const plugin = madeUpPackage("p", 49, join(project.directory, ".agents", "plugins", "p"));
    writeFiles(plugin, [["hooks/hooks.json", JSON.stringify({ hooks: { PreToolUse: groups } })]]);
    if (groups.length > 0)
      execFileSync(process.execPath, [builtCli, "trust", "p", "--yes"], {
        cwd: project.directory,
        env: cleanEnvironment(home),
      });

    const session = await project.session();
    for (let sent = 0; sent < earlierMessages; sent += 2) await session.prompt("Hello");
    model.script(
      ...Array.from({ length: calls }, (_, limit) => ({
        tool: "read",
        input: { path: "opencode.json", limit: limit + 1 },
      })),
    );
    await session.prompt("Go");
    await project.unload();
    const times = readFileSync(join(project.directory, "times.jsonl"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    return {
      adapter: median(times.map(({ adapter }) => adapter)),
      process: median(times.map(({ process }) => process)),
    };
  }

  try {
    const others = Array.from({ length: 100 }, (_, index) => (index % 2 === 0 ? `Tool${index}` : `^mcp__${index}__.*`));
    const rows: Record<string, Record<string, number>> = {};
    await measure([]);
    for (const earlier of [0, 1000]) {
      const [bare, missed, hit] = [
        await measure([], earlier),
        await measure(others, earlier),
        await measure([...others.slice(1), "Read"], earlier),
      ];
      rows[`after ${earlier} messages`] = {
        "none matches": Number((missed.adapter - bare.adapter).toFixed(3)),
        "one matches, beyond its process": Number((hit.adapter - bare.adapter - hit.process).toFixed(2)),
        "its process": Number(hit.process.toFixed(2)),
      };
    }
    return rows;
  } finally {
    await Promise.all([server.stop(), model.stop()]);
  }
}
