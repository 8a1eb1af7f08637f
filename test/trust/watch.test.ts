import { rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { notify } from "../../src/opencode/notices.ts";
import { isStillTrusted } from "../../src/opencode/trust/lapse.ts";
import { marketplace, repository } from "../manager/world.ts";
import { under, writeTree } from "../support/files.ts";
import { hooks, needy, runs, truster } from "./support.ts";

vi.mock("../../src/opencode/notices.ts");

/** Scans as the adapter does, and returns the question that it asks before hooks run in a subagent's session. */
async function scan(me, options = {}) {
  for (const [name, value] of Object.entries(me.env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.mocked(notify).mockClear();
  const catalog = me.load(options);
  const session = { get: async ({ sessionID }) => ({ parentID: sessionID === "child" ? "top" : undefined }) };
  const adapter = {
    directory: me.path(),
    ctx: { options, session },
    inventory: { catalog },
    detach: (_, work) => work(),
  };
  const ask = () => isStillTrusted(adapter, catalog.plugins[0], "child");
  // Until the files' times have settled, every check reads them again.
  await sleep(80);
  expect([ask(), ask()]).toEqual([true, true]);
  return ask;
}

async function installed() {
  const source = repository(needy());
  const me = truster({});
  await me.json("install", source.url);
  return { ...me, source };
}

const script = ".opencode/agent-plugins/p/guard.sh";

test.each([
  ["edited", (me) => me.write({ [script]: "exit 1" }), "lapsed"],
  ["given a file", (me) => me.write({ ".opencode/agent-plugins/p/skills/greet/new.sh": "" }), "lapsed"],
  ["short of a file", (me) => rmSync(me.path(script)), "lapsed"],
  ["replaced", (me) => me.source.commit({ "guard.sh": "exit 1" }) && me.json("update", "p"), "lapsed"],
  ["disabled", (me) => me.json("disable", "p"), "disabled or uninstalled"],
  ["uninstalled", (me) => me.json("uninstall", "p"), "disabled or uninstalled"],
  ["revoked", (me) => me.json("untrust", "p"), "withdrawn"],
])("a plugin that is %s stops with no rescan, and the user is told once", async (_, change, reason) => {
  const me = await installed();
  await me.json("trust", "--yes");
  const ask = await scan(me);
  await change(me);
  expect([ask(), ask()]).toEqual([false, false]);
  await sleep(10);
  expect(vi.mocked(notify).mock.calls).toEqual([[expect.anything(), "top", expect.stringContaining(reason)]]);
});

test("an edit shows at once, even with the same size and modification time", async () => {
  const me = await installed();
  utimesSync(me.path(script), 1000, 1000);
  await me.json("trust", "--yes");
  const ask = await scan(me);
  for (let round = 0; round < 200; round++) {
    me.write({ [script]: `exit ${(round + 1) % 2}` });
    utimesSync(me.path(script), 1000, 1000);
    expect([statSync(me.path(script)).size, ask()]).toEqual([6, round % 2 === 1]);
  }
});

test("a cache that appears changes nothing", async () => {
  const me = await installed();
  await me.json("trust", "--yes");
  const ask = await scan(me);
  me.write({ ".opencode/agent-plugins/p/__pycache__/a.pyc": "", ".opencode/agent-plugins/p/node_modules/a.js": "" });
  expect(ask()).toBe(true);
});

test("consent to new contents does not revive the hooks that were loaded from the old", async () => {
  const me = await installed();
  await me.json("trust", "--yes");
  const ask = await scan(me);
  me.write({ [script]: "exit 1" });
  await me.json("trust", "--yes");
  expect(ask()).toBe(false);
  await scan(me);
});

test("consent by settings outlasts an edit, and ends with the plugin", async () => {
  const me = await installed();
  const ask = await scan(me, { plugins: { p: { hooks: { trusted: true } } } });
  me.write({ [script]: "exit 1" });
  expect(ask()).toBe(true);
  await me.json("disable", "p");
  expect(ask()).toBe(false);
});

test("an edit to the entry that defines the hooks stops them", async () => {
  const market = (command, name) =>
    under(
      ".agents/plugins/market",
      marketplace(name, [{ name: "p", source: "./p", strict: false, hooks: hooks(runs(command)).hooks }]),
    );
  const me = truster({ ...market("a", "one"), ".agents/plugins/market/p/README.md": "" });
  await me.json("trust", "--yes");
  const ask = await scan(me);
  me.write(market("a", "two"));
  expect(ask()).toBe(true);
  me.write(market("b", "two"));
  expect(ask()).toBe(false);
});

test("switching a plugin off in the tool that installed it stops its hooks", async () => {
  const me = truster({});
  const installPath = writeTree(join(me.home, ".claude/plugins/cache/m/p/1.0.0"), needy());
  const switched = (isOn) => ({ ".claude/settings.json": { enabledPlugins: { "p@m": isOn } } });
  const records = { version: 2, plugins: { "p@m": [{ scope: "user", installPath }] } };
  writeTree(me.home, { ...switched(true), ".claude/plugins/installed_plugins.json": records });
  await me.json("trust", "p", "--yes");
  const ask = await scan(me);
  writeTree(me.home, switched(false));
  expect(ask()).toBe(false);
});
