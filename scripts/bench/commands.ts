import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { throwawayFolder } from "../host/profile.ts";
import { type Cost, costOf } from "./cli.ts";
import { measureGrowth } from "./growth.ts";
import { madeUpMarketplace } from "./plugins.ts";
import type { Rows } from "./timing.ts";

/** A command line, or one with a note for its label and something to do first. MARKET stands for the marketplace. */
type Step = string | readonly [line: string, note: string, prepare: (home: string, market: string) => void];

const without = (folder: string) => (home: string) => rmSync(join(home, folder), { recursive: true, force: true });

/** In the order of a user's day, since each works on what the earlier ones left. */
const steps: readonly Step[] = [
  "version",
  "help",
  "setup",
  "marketplace add MARKET",
  "marketplace list",
  "marketplace update",
  "search review",
  "install MARKET --all --dry-run",
  "install MARKET --all",
  ["install --frozen", "nothing there", without(".opencode/agent-plugins")],
  "install --frozen",
  "list",
  "info plugin-0",
  ["inspect", "nothing cached", without(".cache")],
  "inspect",
  "inspect --json",
  "explain plugin-0:skill-0",
  "skills list",
  "skills search slow queries",
  "skills show plugin-0:skill-0",
  "skills read plugin-0:skill-0 SKILL.md",
  "skills run plugin-0:skill-0 run.sh --yes",
  "doctor",
  "outdated",
  "update plugin-0",
  "update --all",
  "trust plugin-0 --yes",
  "untrust plugin-0",
  "disable plugin-0",
  "enable plugin-0",
  "uninstall plugin-0",
  "install plugin-0@made-up",
  "marketplace remove made-up",
  "init mine",
  "build mine",
  "check MARKET",
  ["index copy", "of the marketplace", (home, market) => cpSync(market, join(home, "copy"), { recursive: true })],
];

export function measureCommands(): Promise<Rows> {
  return measureGrowth(function* (plugins): Iterable<[string, Cost]> {
    const [home, market] = [throwawayFolder(), madeUpMarketplace(plugins)];
    for (const step of steps) {
      const [line, note, prepare] = typeof step === "string" ? [step] : step;
      prepare?.(home, market);
      const words = line.split(" ").map((word) => (word === "MARKET" ? market : word));
      yield [note ? `${line} (${note})` : line, costOf(words, home)];
    }
    rmSync(home, { recursive: true });
  });
}
