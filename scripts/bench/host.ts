import { startModel } from "../host/model.ts";
import { adapterWithoutServers, newProject, throwawayFolder } from "../host/profile.ts";
import { startServer } from "../host/server.ts";
import { medians, timed } from "./timing.ts";

/** What the adapter adds in the real OpenCode, beside the same work in a project without it. */
export async function measureHost(folder: string): Promise<Record<string, number>> {
  const [server, model] = await Promise.all([startServer({ home: throwawayFolder() }), startModel()]);
  const project = (plugins: readonly object[]): ReturnType<typeof newProject> =>
    newProject(server, { ...model.config, plugins });
  const adapter = [adapterWithoutServers([folder])];

  const firstTurn = async (plugins: readonly object[]): Promise<number> => {
    const cold = project(plugins);
    const time = await timed(async () => (await cold.session()).prompt("Hello"));
    await cold.unload();
    return time;
  };
  const [bare, loaded] = [project([]), project(adapter)];
  const laterTurn = async (warm: typeof bare): Promise<number> => {
    const session = await warm.session();
    return timed(() => session.prompt("Hello"));
  };

  try {
    const times = await medians({
      "first turn, no adapter": () => firstTurn([]),
      "first turn": () => firstTurn(adapter),
      "later turn, no adapter": () => laterTurn(bare),
      "later turn": () => laterTurn(loaded),
      "/agent-plugins": async () => {
        const session = await loaded.session();
        return timed(() => session.command("agent-plugins"));
      },
    });
    return Object.fromEntries(Object.entries(times).map(([name, time]) => [name, Math.round(time)]));
  } finally {
    await Promise.all([server.stop(), model.stop()]);
  }
}
