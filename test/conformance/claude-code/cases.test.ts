import { expect, test } from "vitest";
import { loadCatalog } from "../../../src/catalog/load.ts";
import { useHost } from "../../support/host.ts";
import { differences } from "./audit.ts";
import cases from "./cases.json";
import { departures } from "./departures.ts";

// cases.json holds model-written plugins, each with what Claude Code 2.1.358 listed or sent to its model.

const host = useHost();
const isPlugins = (name: string) => name.startsWith("p:");
const pluginOf = ({ directory }) => loadCatalog({ directory, env: { HOME: host.home } }).plugins[0];

/** A recording in the terms that both hosts share. The verdict of the vendor's validator has no counterpart. */
function recorded({ promptText, loaded, skills, agents, modelListing, agentListing = [], menu }) {
  const invocation = promptText === undefined ? {} : { promptText };
  if (loaded === undefined) return invocation;
  // OpenCode's menu has one row for each name, and shows the hint after the description.
  const names = menu.flatMap(({ name, aliases = [], description, argumentHint }) =>
    [name, ...aliases].map((each) => [each, argumentHint ? `${description} ${argumentHint}` : description]),
  );
  return {
    ...invocation,
    skills,
    agents,
    modelListing,
    agentListing: agentListing.map((line) => line.replace(" (Tools: All tools)", "")),
    menu: Object.fromEntries(names),
  };
}

/** The text that the model got, with this run's values named as in the recording. Null when it got none. */
async function invoke(project, line: string) {
  const [, name, text] = /^\/(\S+) ?(.*)$/s.exec(line);
  const session = await project.session();
  const failure = await session.command(name, text).then(() => undefined, String);
  if (failure) expect(project.model.requests).toEqual([]);
  if (failure) return null;

  return project.model
    .last()
    .user.join("\n")
    .replaceAll(project.path(".agents/plugins/p"), "<ROOT>")
    .replaceAll(pluginOf(project).dataDirectory, "<DATA>")
    .replaceAll(project.directory, "<PROJECT>")
    .replaceAll(session.id, "<SESSION>");
}

async function inventory(project) {
  await (await project.session()).prompt("Hello.");
  const { system, tools } = project.model.last();
  const idsOf = (list) => list.map(({ id }) => id).filter(isPlugins);
  const menu = (await project.commands()).filter(({ name }) => isPlugins(name));
  // The recording counts a command as a skill, and neither one's further names.
  const commands = pluginOf(project).components.commands.filter(({ id }) => menu.some(({ name }) => name === id));
  const listed = system.matchAll(/<id>(p:.*)<\/id>\s*<name>\1<\/name>\s*<description>([^<]*)/g);
  return {
    skills: [...new Set(idsOf([...(await project.skills()), ...commands]))].sort(),
    agents: idsOf(await project.agents()).sort(),
    modelListing: [...listed].map(([, id, description]) => `${id}: ${description}`).sort(),
    agentListing: (tools.subagent.description.match(/(?<=^- )p:.*/gm) ?? []).sort(),
    menu: Object.fromEntries(menu.map(({ name, description }) => [name, description])),
  };
}

test.each(cases.map((each) => [each.id, each]))("%s", async (id, { files, invoke: line, observed }) => {
  const project = await host.project({ plugins: { p: files } });
  const actual = {
    ...(line && { promptText: await invoke(project, line) }),
    ...("loaded" in observed && (await inventory(project))),
  };
  expect(actual).toEqual({ ...recorded(observed), ...departures[id] });
});

test("every departure differs from its recording", () => {
  for (const [id, departure] of Object.entries(departures)) {
    const recording = recorded(cases.find((each) => each.id === id).observed);
    for (const [aspect, value] of Object.entries(departure))
      expect(value, `${id}: ${aspect}`).not.toEqual(recording[aspect]);
  }
});

test("the audit names exactly the cases that depart", () => {
  expect(new Set(differences.flatMap((difference) => difference.cases ?? []))).toEqual(
    new Set(Object.keys(departures)),
  );
});
