import { loadCatalog } from "../../src/catalog/load.ts";
import type { Settings } from "../../src/generated/settings.ts";
import { adapterWithoutServers, newProject, throwawayFolder } from "../host/profile.ts";
import { startServer } from "../host/server.ts";

/** Loads all the paths at once in the real OpenCode, and names what the catalog has and OpenCode does not list. */
export async function compareWithHost(
  paths: readonly string[],
  options: Settings,
): Promise<{ isActive: boolean; total: number; missing: string[] }> {
  const home = throwawayFolder();
  const { plugins } = loadCatalog({ directory: home, env: {}, options, paths });
  const expected = plugins.flatMap(({ components: { skills, commands, agents, rules } }) => [
    ...[...skills, ...rules.filter(({ always }) => !always)].flatMap(({ id, held }) => (held ? [] : `skill ${id}`)),
    ...[...skills, ...commands].flatMap(({ commandNames, held }) =>
      held ? [] : commandNames.map((name) => `command ${name}`),
    ),
    ...agents.flatMap(({ id, held }) => (held ? [] : `agent ${id}`)),
  ]);

  const server = await startServer({ home });
  try {
    const project = newProject(server, { plugins: [adapterWithoutServers(paths, options)] });
    const listed = new Set([
      ...(await project.skills()).map(({ id }) => `skill ${id}`),
      ...(await project.commands()).map(({ name }) => `command ${name}`),
      ...(await project.agents()).map(({ id }) => `agent ${id}`),
    ]);
    const isActive = (await project.adapterState())?.status === "active";
    return { isActive, total: expected.length, missing: expected.filter((line) => !listed.has(line)) };
  } finally {
    await server.stop();
  }
}
