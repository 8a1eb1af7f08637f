import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, rmSync, utimesSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { execute } from "../../src/cli/execute.ts";
import { symlink, tempDir, under, writeTree } from "../support/files.ts";
import { contentsOf, plugin, user } from "./world.ts";

const injector = new URL("fault.js", import.meta.url).href;
const manager = ".agent-plugins-manager";

const withoutManager = (state) =>
  Object.fromEntries(Object.entries(state).filter(([path]) => !path.startsWith(manager)));
const backupsOf = (me) => {
  const folder = me.path(".opencode", manager, "backups");
  return existsSync(folder)
    ? readdirSync(folder)
        .map((name) => join(folder, name, "p"))
        .filter(existsSync)
    : [];
};

/** What follows each fault runs in this process, which halves the time of some hundred rounds. */
async function quickly(me, ...words) {
  const { text, exitCode } = await execute([...words, "--json"], { directory: me.path(), env: { HOME: me.home } }, {});
  return { ...JSON.parse(text), exitCode };
}

const release = (version) => ({ ...plugin("p", { version }, version), link: symlink("skills") });
const edit = (me) => me.write({ ".opencode/agent-plugins/p/mine.md": "Mine." });

const scenarios = {
  install: { words: (source) => ["install", source], isFresh: true },
  update: { words: () => ["update", "p"] },
  "update --force": { words: () => ["update", "p", "--force"], prepare: edit },
  disable: { words: () => ["disable", "p"] },
  uninstall: { words: () => ["uninstall", "p"] },
};

describe.each([
  ["kill", "killed"],
  ["full", "out of space"],
])("%s", (fault, condition) => {
  test.each(Object.entries(scenarios))(
    `%s, ${condition} at each step, loses nothing`,
    async (_, { words, isFresh, prepare }) => {
      const me = user();
      const source = tempDir(release("1"));
      await quickly(me, "install", tempDir(plugin("bystander")));
      if (!isFresh) await quickly(me, "install", source);
      prepare?.(me);
      writeTree(source, plugin("p", { version: "2" }, "2"));

      const saved = join(tempDir(), "saved");
      cpSync(me.path(".opencode"), saved, { recursive: true, verbatimSymlinks: true });
      const homes = [me.snapshot("p"), me.path(".opencode/.agent-plugins-disabled/p")];
      const copies = (places) => places.filter(existsSync).map((place) => contentsOf(place));
      const [before, oldCopies] = [me.state(), copies(homes)];
      await quickly(me, ...words(source));
      const [after, newCopies] = [withoutManager(me.state()), copies(homes)];

      const mark = join(tempDir(), "mark");
      const outcomes = new Set();
      for (let step = 1; ; step++) {
        for (const path of [me.path(".opencode"), mark]) rmSync(path, { recursive: true, force: true });
        cpSync(saved, me.path(".opencode"), { recursive: true, verbatimSymlinks: true });
        const env = { NODE_OPTIONS: `--import ${injector}`, FAULT: fault, FAULT_AT: `${step}`, FAULT_MARK: mark };
        const { status, stderr } = await me.run(words(source), { env });
        if (!existsSync(mark)) break;
        if (status === 1) expect(stderr).toContain("The disk is full");

        const found = copies([...homes, ...backupsOf(me)]);
        for (const copy of found) expect([...oldCopies, ...newCopies], `step ${step}`).toContainEqual(copy);
        if (oldCopies.length > 0 && newCopies.length > 0) expect(found, `step ${step}`).not.toEqual([]);

        const { journal } = await quickly(me, "doctor");
        if (journal) {
          expect(homes).toContain(journal.target);
          expect((await quickly(me, "disable", "bystander")).error).toContain("doctor --repair");
        }
        const { repair, problems } = await quickly(me, "doctor", "--repair");
        outcomes.add(repair);
        expect(problems.filter(({ rule }) => !["adapter/absent", "packages/edited"].includes(rule))).toEqual([]);
        expect([before, after], `step ${step}`).toContainEqual(withoutManager(me.state()));
        if (prepare) expect(copies([...homes, ...backupsOf(me)]), `step ${step}`).toContainEqual(oldCopies[0]);
        else expect(existsSync(me.path(".opencode", manager)), `step ${step}`).toBe(false);

        await quickly(me, ...words(source));
        expect(withoutManager(me.state()), `step ${step}`).toEqual(after);
      }
      expect([...outcomes]).toEqual(
        expect.arrayContaining(fault === "kill" ? ["cleaned", "undone", "finished"] : ["none"]),
      );
    },
    600_000,
  );
});

test.each(["kill", "full"])(
  "after a %s at any step of a run of installs, a repair records exactly the packages that came",
  async (fault) => {
    const source = tempDir(Object.assign({}, ...["a", "b", "c"].map((name) => under(name, plugin(name)))));
    const [me, mark] = [user(), join(tempDir(), "mark")];
    const counts = new Set();
    for (let step = 1; step === 1 || existsSync(mark); step++) {
      for (const path of [me.path(".opencode"), mark]) rmSync(path, { recursive: true, force: true });
      const env = { NODE_OPTIONS: `--import ${injector}`, FAULT: fault, FAULT_AT: `${step}`, FAULT_MARK: mark };
      await me.run(["install", source, "--all"], { env });

      const names = async () => (await quickly(me, "list")).entries.map(({ name }) => name);
      const locked = () => (existsSync(me.lockfile) ? Object.keys(me.pins()) : []);
      if ((await names()).length > locked().length) {
        expect((await quickly(me, "disable", "a")).error, `step ${step}`).toContain("doctor --repair");
      }
      const { problems } = await quickly(me, "doctor", "--repair");
      expect(
        problems.map(({ rule }) => rule),
        `step ${step}`,
      ).toEqual(["adapter/absent"]);
      expect(locked(), `step ${step}`).toEqual(await names());
      expect(me.project.git("status", "--short", "--untracked-files")).toMatch(/^(?:.*lock\.json)?$/);
      counts.add(locked().length);
    }
    expect([...counts]).toEqual([0, 1, 2, 3]);
  },
  600_000,
);

test("eight installs at once, of different packages and of the same, corrupt nothing", async () => {
  const me = user();
  const sources = ["a", "b", "c", "d", "e", "f", "g", "h"].map((name) => tempDir(plugin(name)));
  await Promise.all(sources.map((source) => me.json("install", source)));
  const same = tempDir(plugin("same"));
  await Promise.all(sources.map(() => me.json("install", same)));

  expect(Object.keys(me.pins())).toEqual(await me.names());
  expect(await me.skills()).toHaveLength(9);
  expect((await me.json("doctor")).problems.map(({ rule }) => rule)).toEqual(["adapter/absent"]);
  expect(me.project.git("status", "--short", "--untracked-files")).toBe("?? .opencode/agent-plugins.lock.json");
});

test("a lock is never broken while its owner lives, however old it is", async () => {
  const me = user();
  const folder = me.path(".opencode", manager);
  const script = `const { takeLock } = await import(${JSON.stringify(new URL("../../src/manager/store/lock.ts", import.meta.url).href)});
    await takeLock(process.argv[1], {}); console.log("held"); process.stdin.resume();`;
  const owner = spawn(process.execPath, ["--import=tsx", "--input-type=module", "--eval", script, folder]);
  onTestFinished(() => owner.kill());
  await once(owner.stdout, "data");
  utimesSync(join(folder, "lock"), 0, 0);

  expect(await me.error("doctor", "--repair")).toContain(`Process ${owner.pid} `);
  const waiting = me.error("install", tempDir(plugin("p")));
  expect((await me.json("doctor")).lock).toMatchObject({ pid: owner.pid, alive: true });
  owner.kill("SIGKILL");
  expect(await waiting).toContain("doctor --repair");
  expect(await me.text("doctor")).toContain(folder);
  await me.json("doctor", "--repair");
  await me.json("install", tempDir(plugin("p")));
});

test("a journal cannot name a path outside its scope", async () => {
  const journal = { version: 1, action: "uninstall", name: "p", target: "enabled", backup: "../../../src" };
  const me = user({ files: { [`.opencode/${manager}/journal.json`]: journal, "src/p/mine": "Mine." } });
  expect(await me.error("doctor", "--repair")).toMatch(/journal\.json:6: `backup`/);
  expect(existsSync(me.path("src/p/mine"))).toBe(true);
});

describe("an interruption", () => {
  const start = (me, words, signal) => {
    const env = { PATH: process.env.PATH, HOME: me.home, GIT_ALLOW_PROTOCOL: "http" };
    return execute(words, { directory: me.path(), env, signal }, {});
  };

  test("ends a fetch, with Git's transport", async () => {
    const silent = createServer().listen(0, "127.0.0.1");
    onTestFinished(() => silent.close().closeAllConnections());
    await once(silent, "listening");
    const [me, interruption] = [user(), new AbortController()];
    const reply = start(me, ["install", `http://127.0.0.1:${silent.address().port}/repo.git`], interruption.signal);
    const [{ socket }] = await once(silent, "request");
    interruption.abort();
    await expect.poll(() => socket.closed).toBe(true);
    expect((await reply).text).toContain("Interrupted");
    expect(me.state()).toEqual({});
  });

  test("ends a run of local packages after the one at hand", async () => {
    const [me, interruption] = [user(), new AbortController()];
    const source = tempDir({ ...under("a", plugin("a")), ...under("b", plugin("b")) });
    const watch = () => (existsSync(me.lockfile) ? interruption.abort() : setImmediate(watch));
    watch();
    expect((await start(me, ["install", source, "--all"], interruption.signal)).text).toContain("Interrupted");
    expect(await me.names()).toEqual(["a"]);
  });
});

test("a scope that cannot be made fails at once, and blames no lock", async () => {
  const me = user({ files: { ".opencode": symlink("nowhere") } });
  expect(await me.error("install", tempDir(plugin("p")))).toMatch(/^ENOENT.*mkdir/);
});
