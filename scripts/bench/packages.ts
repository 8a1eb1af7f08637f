import { execFile, execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { builtCli } from "../host/checkout.ts";
import { cleanEnvironment } from "../host/environment.ts";
import { runClaudeCode } from "../host/peers.ts";
import { throwawayFolder } from "../host/profile.ts";
import { madeUpPackage, writeFiles } from "./plugins.ts";
import { medians, reportPeak, timed } from "./timing.ts";

type Rows = Record<string, Record<string, string | number>>;
type Program = (args: readonly string[], home: string) => Promise<unknown>;

const node = (args: readonly string[], home: string): Promise<{ stderr: string }> =>
  promisify(execFile)(process.execPath, args, { cwd: home, env: cleanEnvironment(home) });
const ours: Program = (args, home) => node([builtCli, ...args, "--global"], home);
const peer: Program = (args, home) => runClaudeCode(["plugin", ...args], { home });

/** The same commands on the same marketplace in both programs, each install in a new home. */
export async function comparePackageCommands(): Promise<Rows> {
  const market = marketplace();
  const homeOf = async (program: Program): Promise<string> => {
    const home = throwawayFolder();
    await program(["marketplace", "add", market], home);
    return home;
  };
  const install = (name: string) => async (program: Program) => {
    const home = await homeOf(program);
    return timed(() => program(["install", `${name}@bench`], home));
  };
  const stocked = new Map<Program, string>();
  for (const program of [ours, peer]) {
    const home = await homeOf(program);
    for (const name of ["near", "far"]) await program(["install", `${name}@bench`], home);
    stocked.set(program, home);
  }
  const list = (program: Program): Promise<number> =>
    timed(() => program(["list", "--json"], stocked.get(program) ?? ""));

  const rows: Rows = {};
  for (const [label, task] of Object.entries({
    "install, from a folder": install("near"),
    "install, from Git": install("far"),
    list,
  })) {
    const times = await medians({ ours: () => task(ours), peer: () => task(peer) });
    rows[label] = {
      ms: Math.round(times.ours),
      "claude plugin, ms": Math.round(times.peer),
      ratio: Number((times.ours / times.peer).toFixed(2)),
    };
  }
  return rows;
}

export async function measureLargeInstalls(): Promise<Rows> {
  const rows: Rows = {};
  for (const files of [1000, 10_000]) {
    const words = [builtCli, "install", madeUpPackage("large", files, throwawayFolder())];
    const { stderr } = await node(["--import", reportPeak, ...words], throwawayFolder());
    const { install } = await medians({ install: () => timed(() => node(words, throwawayFolder())) });
    rows[`${files} files, ${files / 100} MB`] = {
      ms: Math.round(install),
      "peak MB": Math.round(Number(stderr) / 1024),
    };
  }
  return rows;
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
