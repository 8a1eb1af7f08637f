import { startModel } from "../host/model.ts";
import type { Session } from "../host/session.ts";
import { type Gauges, type Outcome, settled } from "./gauges.ts";
import { markOf, removePlugin, writeKit, writeRules } from "./plugins.ts";
import { Project } from "./project.ts";
import type { Rig } from "./rig.ts";
import { faultsIn } from "./traces.ts";

/**
 * Before each rescan one plugin is added, one removed and one changed. Now and then all change, and a session uses
 * them. The first quarter is a warm-up.
 */
export async function soakRescans(rig: Rig, rescans: number): Promise<Outcome> {
  const model = await startModel();
  const project = new Project(rig, model, 0);
  const visitEvery = Math.ceil(rescans / 20);
  const faults: string[] = [];
  let round = 0;

  const runUntil = async (last: number, before: Partial<Gauges>): Promise<Gauges> => {
    let previous: Session | undefined;
    while (round < last) {
      const mark = markOf(++round);
      const isVisit = round % visitEvery === 0;
      removePlugin(project.plugins, `passing-${round - 1}`);
      writeKit(project.plugins, `passing-${round}`, mark);
      if (isVisit) project.write(mark);
      else if (!rig.isControl) writeRules(project.plugins, mark);

      const session = await project.location.session();
      await session.command("agent-plugins");
      // Its monitor has been ended by the rescan. That of the last session is ended by its deletion.
      await previous?.request("DELETE", "");
      previous = session;
      if (!isVisit) continue;
      const found = faultsIn(await project.visit(session), mark, markOf(0));
      faults.push(...found.map((fault) => `after rescan ${round}, ${fault}`));
    }
    await previous?.request("DELETE", "");
    return settled(() => rig.gauges(), before);
  };

  try {
    writeKit(project.plugins, "passing-0", markOf(0));
    await project.location.mcp();
    // Between sessions, only the two plugins' servers run.
    const { processes } = await rig.gauges();
    const before = await runUntil(Math.ceil(rescans / 4), { processes });
    return { before, after: await runUntil(rescans, before), faults };
  } finally {
    await model.stop();
  }
}
