import { rmSync } from "node:fs";
import { join } from "node:path";
import { startModel } from "../host/model.ts";
import { adapterWithoutServers, newProject, throwawayFolder } from "../host/profile.ts";
import { startServer } from "../host/server.ts";
import { madeUpSkills, writeFiles } from "./plugins.ts";
import { medians } from "./timing.ts";

const [plugins, skillsEach] = [100, 10];

/** What 1,000 skills add to the time from a new server's first session to its first model request. */
export async function timeAddedBySkills(): Promise<Record<"native" | "cached" | "uncached", number>> {
  const [bareHome, nativeHome, home, folder] = [
    throwawayFolder(),
    throwawayFolder(),
    throwawayFolder(),
    throwawayFolder(),
  ];
  for (let index = 0; index < plugins; index++) {
    const skills = madeUpSkills(index * skillsEach, skillsEach);
    writeFiles(join(nativeHome, ".config", "opencode"), skills);
    const name = `plugin-${index}`;
    writeFiles(join(folder, name), [[".claude-plugin/plugin.json", JSON.stringify({ name })], ...skills]);
  }
  const adapter = [adapterWithoutServers([folder])];
  const { bare, native, uncached, cached } = await medians(
    {
      bare: () => timeToFirstRequest(bareHome, []),
      native: () => timeToFirstRequest(nativeHome, []),
      uncached() {
        rmSync(join(home, ".cache", "oc-agent-plugins"), { recursive: true, force: true });
        return timeToFirstRequest(home, adapter);
      },
      cached: () => timeToFirstRequest(home, adapter),
    },
    5,
  );
  return { native: native - bare, cached: cached - bare, uncached: uncached - bare };
}

async function timeToFirstRequest(home: string, plugins: readonly object[]): Promise<number> {
  const [server, model] = await Promise.all([startServer({ home }), startModel()]);
  try {
    const project = newProject(server, { ...model.config, plugins });
    let arrival = Number.NaN;
    model.script(() => {
      arrival = performance.now();
      return "Done.";
    });
    const start = performance.now();
    await (await project.session()).prompt("Hello");
    return arrival - start;
  } finally {
    await Promise.all([server.stop(), model.stop()]);
  }
}
