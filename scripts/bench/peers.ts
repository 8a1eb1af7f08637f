import { execFileSync } from "node:child_process";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { cleanEnvironment } from "../host/environment.ts";
import { runClaudeCode, runPluginsCli } from "../host/peers.ts";
import { throwawayFolder } from "../host/profile.ts";
import { runCli } from "./cli.ts";
import { timeAddedBySkills } from "./first-request.ts";
import { madeUpMarketplace, madeUpPackage, writeFiles } from "./plugins.ts";
import { medians, type Rows, ratio, timed } from "./timing.ts";

type Program = (args: readonly string[], home: string) => Promise<unknown>;

const ours: Program = (args, home) => runCli([...args, "--global"], home);
const claude: Program = (args, home) => runClaudeCode(["plugin", ...args], { home });

/** The same work here and in another program. `markets` are folders to inspect. */
export async function compareWithPeers(markets: readonly string[]): Promise<Rows> {
  const rows = await comparePackageCommands();
  if (markets.length === 0) Object.assign(rows, await compareInspection(madeUpMarketplace(91), "91 made-up plugins"));
  for (const market of markets) Object.assign(rows, await compareInspection(market, basename(market)));
  const { native, cached, uncached } = await timeAddedBySkills();
  return {
    ...rows,
    "1,000 skills, before the first request": row(cached, "OpenCode's folders", native, 0.5),
    "1,000 skills, nothing cached": row(uncached, "OpenCode's folders", native, 0.5),
  };
}

function row(ms: number, peer: string, peerMs: number, target: number): Rows[string] {
  return { ms: Math.round(ms), peer, "its ms": Math.round(peerMs), ratio: ratio(ms, peerMs), target };
}

/** The same commands on the same marketplace in both programs, each install in a new home. */
async function comparePackageCommands(): Promise<Rows> {
  const market = marketplace();
  const homeWith = async (program: Program, ...names: string[]): Promise<string> => {
    const home = throwawayFolder();
    await program(["marketplace", "add", market], home);
    for (const name of names) await program(["install", `${name}@bench`], home);
    return home;
  };
  const install = (name: string) => async (program: Program) => {
    const home = await homeWith(program);
    return timed(() => program(["install", `${name}@bench`], home));
  };
  const [ourHome, peerHome] = [await homeWith(ours, "near", "far"), await homeWith(claude, "near", "far")];
  const list = (program: Program): Promise<number> =>
    timed(() => program(["list", "--json"], program === ours ? ourHome : peerHome));

  const rows: Rows = {};
  for (const [label, task] of Object.entries({
    "install 200 files, from a folder": install("near"),
    "install 200 files, from Git": install("far"),
    "list --json": list,
  })) {
    const times = await medians({ ours: () => task(ours), peer: () => task(claude) });
    rows[label] = row(times.ours, "claude plugin", times.peer, 0.5);
  }
  return rows;
}

async function compareInspection(market: string, name: string): Promise<Rows> {
  const [home, peerHome] = [throwawayFolder(), throwawayFolder()];
  await runCli(["inspect", market], home).catch(unlessReport);
  const { cached, discover, uncached, validate } = await medians({
    cached: () => timed(() => runCli(["inspect", market], home).catch(unlessReport)),
    discover: () => timed(() => runPluginsCli(["discover", market], { home: peerHome })),
    uncached: () => timed(() => runCli(["inspect", market], throwawayFolder()).catch(unlessReport)),
    validate: () => timed(() => claude(["validate", market], peerHome).catch(unlessReport)),
  });
  return {
    [`inspect ${name}, second run`]: row(cached, "plugins discover", discover, 0.5),
    [`inspect ${name}, nothing cached`]: row(uncached, "claude plugin validate", validate, 1.5),
  };
}

/** A program that finds a fault in a plugin has still done its work. */
function unlessReport(error: { readonly code?: unknown; readonly stdout?: string }): void {
  if (error.code !== 1 || !error.stdout) throw error;
}

/** It lists one 200-file plugin in its own folder, and one in a repository. */
function marketplace(): string {
  const [market, repository] = [throwawayFolder(), madeUpPackage("far", 200, throwawayFolder())];
  const identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.com"];
  for (const args of [["init"], ["add", "--all"], [...identity, "commit", "--message=bench"], ["repack", "-ad"]]) {
    execFileSync("git", args, { cwd: repository, env: cleanEnvironment(market), stdio: "ignore" });
  }
  madeUpPackage("near", 200, join(market, "near"));
  const plugins = [
    { name: "near", source: "./near" },
    { name: "far", source: { source: "url", url: pathToFileURL(repository).href } },
  ];
  return writeFiles(market, [
    [".claude-plugin/marketplace.json", JSON.stringify({ name: "bench", owner: { name: "bench" }, plugins })],
  ]);
}
