import { readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { execute } from "../../src/cli/execute.ts";
import { tempDir, under, writeTree } from "../support/files.ts";
import { plugin, user } from "./world.ts";

vi.mock("node:fs", { spy: true });

function marketplace(count, version) {
  const names = Array.from({ length: count }, (_, index) => `p${index}`);
  const plugins = names.map((name) => ({ name, source: `./${name}` }));
  const trees = names.map((name) => under(name, plugin(name, { version }, version)));
  return Object.assign({ ".claude-plugin/marketplace.json": { name: "m", owner: { name: "m" }, plugins } }, ...trees);
}

/** How often each command of a series goes over something that names every package. */
async function passesWith(count) {
  const [me, source] = [user(), tempDir(marketplace(count, "1"))];
  const passes = async (...words) => {
    vi.clearAllMocks();
    const { exitCode, text } = await execute(words, { directory: me.path(), env: { HOME: me.home } }, {});
    const paths = [readFileSync, readdirSync, renameSync].flatMap(({ mock }) => mock.calls.flat());
    expect(exitCode, text).toBe(0);
    return paths.filter((path) => /(?:marketplace\.json|lock\.json|\/agent-plugins|\.gitignore)$/.test(path)).length;
  };
  const installed = [await passes("install", source, "--all"), await passes("update", "--all")];
  writeTree(source, marketplace(count, "2"));
  const updated = [await passes("outdated"), await passes("update", "--all")];
  rmSync(me.path(".opencode/agent-plugins"), { recursive: true });
  const restored = await passes("install", "--frozen");
  expect(Object.values(me.pins()).map(({ version }) => version)).toEqual(Array(count).fill("2"));
  expect(me.project.git("status", "--short", "--untracked-files")).toBe("?? .opencode/agent-plugins.lock.json");
  return [...installed, ...updated, restored];
}

test("more packages add no pass over the marketplace, the lockfile or the scope's folder", async () => {
  expect(await passesWith(6)).toEqual(await passesWith(3));
});

test("in a run of updates within one millisecond, an edited copy's backup is its own", async () => {
  const [me, source] = [user(), tempDir(marketplace(3, "1"))];
  await me.json("install", source, "--all");
  me.write({ ".opencode/agent-plugins/p1/mine.md": "Mine." });
  writeTree(source, marketplace(3, "2"));
  vi.setSystemTime(0);
  const caller = { directory: me.path(), env: { HOME: me.home } };
  const { text } = await execute(["update", "--all", "--force", "--json"], caller, {}).finally(vi.useRealTimers);
  expect(readFileSync(join(JSON.parse(text).packages[1].backup, "mine.md"), "utf8")).toBe("Mine.");
});
