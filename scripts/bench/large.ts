import { rmSync } from "node:fs";
import { throwawayFolder } from "../host/profile.ts";
import { costOf } from "./cli.ts";
import { madeUpPackage } from "./plugins.ts";
import { median, type Rows } from "./timing.ts";

const runs = 3;

export function measureLargeInstalls(): Rows {
  const rows: Rows = {};
  for (const files of [1000, 10_000]) {
    const source = madeUpPackage("large", files, throwawayFolder());
    const costs = Array.from({ length: runs }, () => {
      const home = throwawayFolder();
      const cost = costOf(["install", source], home);
      rmSync(home, { recursive: true });
      return cost;
    });
    rows[`${files} files, ${files / 100} MB`] = {
      ms: Math.round(median(costs.map(({ ms }) => ms))),
      "peak MB": Math.round(median(costs.map(({ peakMb }) => peakMb))),
    };
  }
  return rows;
}
