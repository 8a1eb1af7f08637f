import { spawnSync } from "node:child_process";
import type { Catalog } from "../../src/generated/catalog.ts";
import { builtCli } from "../host/checkout.ts";
import { cleanEnvironment } from "../host/environment.ts";
import { throwawayFolder } from "../host/profile.ts";
import { medians, reportPeak, timed } from "./timing.ts";

/** A cold `inspect`: a new process each time, with nothing cached but what the operating system keeps. */
export async function measureInspect(folder: string): Promise<Record<string, string | number>> {
  const home = throwawayFolder();
  const node = (...args: string[]): { stdout: string; stderr: string } =>
    spawnSync(process.execPath, args, { cwd: home, env: cleanEnvironment(home), encoding: "utf8", maxBuffer: 2 ** 30 });

  const { stdout, stderr } = node("--import", reportPeak, builtCli, "inspect", folder, "--json");
  const { plugins }: Catalog = JSON.parse(stdout);
  // Manifests, marketplaces and sidecars are read too, but do not count.
  const files = new Set(plugins.flatMap(({ components }) => Object.values(components).flat()).map(({ file }) => file));

  const { start, inspect } = await medians({
    start: () => timed(() => node("--eval", "")),
    inspect: () => timed(() => node(builtCli, "inspect", folder)),
  });
  return {
    plugins: plugins.length,
    "component files": files.size,
    "Node's start, ms": Math.round(start),
    "beyond it, ms": Math.round(inspect - start),
    "ms per file": Number(((inspect - start) / files.size).toFixed(2)),
    "peak MB": Math.round(Number(stderr) / 1024),
  };
}
