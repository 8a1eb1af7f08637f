// Wears the adapter in the real OpenCode, and exits 1 if anything grows or crosses between projects. POSIX only.
import { parseArgs } from "node:util";
import { soakDirectories } from "./soak/directories.ts";
import { growthIn, type Outcome, tableOf } from "./soak/gauges.ts";
import { secretsOf } from "./soak/project.ts";
import { soakRescans } from "./soak/rescans.ts";
import { Rig } from "./soak/rig.ts";

type Soak = (rig: Rig) => Promise<Outcome>;

const { values: flags } = parseArgs({
  options: {
    only: { type: "string" },
    // Too short for memory to tell anything, so it has no control and judges only the exact counts.
    short: { type: "boolean" },
  },
});
const { rescans, directories, waves } = flags.short
  ? { rescans: 4, directories: 3, waves: 2 }
  : { rescans: 200, directories: 20, waves: 3 };

/** By the name that `--only` takes. */
const soaks: Record<string, [title: string, soak: Soak]> = {
  rescans: [`${rescans} rescans while plugins change`, (rig) => soakRescans(rig, rescans)],
  directories: [
    `${directories} directories, loaded and unloaded ${waves} times`,
    (rig) => soakDirectories(rig, directories, waves),
  ],
};

for (const [name, [title, soak]] of Object.entries(soaks)) {
  if (flags.only && flags.only !== name) continue;
  console.log(`\n${title}`);
  const outcome = await inNewServer(soak, false);
  const control = flags.short ? undefined : await inNewServer(soak, true);
  console.table(tableOf(outcome, control));
  const findings = [...growthIn(outcome, control), ...outcome.faults];
  console.log(findings.map((finding) => `Finding: ${finding}.`).join("\n") || "No finding.");
  if (findings.length > 0) process.exitCode = 1;
}

async function inNewServer(soak: Soak, isControl: boolean): Promise<Outcome> {
  const rig = await Rig.start(isControl, secretsOf(directories));
  try {
    const outcome = await soak(rig);
    const complaints = new Set(rig.server.stderr().match(/^\[agent-plugins\] error.*|^.*MaxListeners.*/gm));
    return { ...outcome, faults: [...outcome.faults, ...complaints] };
  } catch (error) {
    console.error(rig.server.stderr());
    throw error;
  } finally {
    await rig.server.stop();
  }
}
