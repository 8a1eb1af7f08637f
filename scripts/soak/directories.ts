import { writeFiles } from "../bench/plugins.ts";
import { startModel } from "../host/model.ts";
import { type Gauges, type Outcome, settled } from "./gauges.ts";
import { markdown, markOf } from "./plugins.ts";
import { Project } from "./project.ts";
import type { Rig } from "./rig.ts";
import { faultsIn } from "./traces.ts";

/** In each wave all the directories are loaded and used at once, then unloaded. The first wave is a warm-up. */
export async function soakDirectories(rig: Rig, directories: number, waves: number): Promise<Outcome> {
  // A loose skill to every project but the first, to which the same file is a plugin's.
  const loose = writeFiles(rig.path("home", ".agents", "skills", "loose"), [
    ["SKILL.md", markdown("name: loose\ndescription: A loose skill", "Body.")],
  ]);
  const models = await Promise.all(Array.from({ length: directories }, startModel));
  const projects = models.map(
    (model, index) => new Project(rig, model, index, index === 0 ? { discovery: { paths: [loose] } } : {}),
  );
  const faults: string[] = [];

  const visit = async (project: Project): Promise<void> => {
    const { index, location } = project;
    const traces = await project.visit(await location.session());
    const found = faultsIn(traces, markOf(index), markOf(index));
    if (!models[index]?.last().toolResults.some((text) => text.includes("A loose skill")))
      found.push("the loose skill was not found");
    if (new Set(traces.programs.match(/(?<="session_id":")\w+/g)).size !== 1)
      found.push("hooks ran for another directory's session");
    faults.push(...found.map((fault) => `in directory ${index}, ${fault}`));
  };

  const wave = async (before: Partial<Gauges>): Promise<Gauges> => {
    for (const project of projects) {
      project.write(markOf(project.index));
      await project.location.mcp();
    }
    await Promise.all(projects.map(visit));
    await Promise.all(projects.map(({ location }) => location.unload()));
    return settled(() => rig.gauges(), before);
  };

  try {
    const before = await wave({ subscriptions: 0, processes: 0 });
    let after = before;
    for (let done = 1; done < waves; done++) after = await wave(before);
    return { before, after, faults };
  } finally {
    await Promise.all(models.map((model) => model.stop()));
  }
}
