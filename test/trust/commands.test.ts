import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { plugin, repository } from "../manager/world.ts";
import { under } from "../support/files.ts";
import { hooks, needy, placed, remote, runs, truster } from "./support.ts";

describe("without a terminal", () => {
  test("trust shows all that it would allow, and needs --yes", async () => {
    const me = truster(
      placed("p", {
        "hooks/hooks.json": hooks(
          { type: "command", command: "node", args: ["a b", "c"] },
          { type: "http", url: "https://hooks.example.test/in?k=1" },
          { type: "prompt", prompt: "Is it safe?" },
          { type: "mcp_tool", server: "api", tool: "check", input: { deep: true } },
        ),
        "monitors/monitors.json": [{ name: "log", command: "tail -F app.log", description: "The log" }],
      }),
    );
    const { status, stdout, stderr } = await me.run(["trust", "p"]);
    expect([status, stdout, me.isReleased()]).toEqual([1, "", false]);
    for (const text of [
      "PreToolUse\n    matcher  Bash",
      'command  node\n    args     ["a b","c"]',
      "https://hooks.example.test/in?k=1",
      "Is it safe?",
      'tool     check\n    input    {"deep":true}',
      "tail -F app.log",
      "TOKEN to api.example.test",
      '"oc-agent-plugins trust p --yes"',
    ]) {
      expect(stderr).toContain(text);
    }
    expect(stderr).not.toContain("token-value");
    expect(await me.error("trust", "p")).toContain("--yes");

    const { plugins } = await me.json("trust", "p", "--yes");
    expect(plugins).toMatchObject([{ trusted: true, variables: [{ variable: "TOKEN", host: "api.example.test" }] }]);
    expect(me.isReleased()).toBe(true);
    expect(await me.text("trust", "p")).toMatch(/tail -F.*has your consent/s);
  });

  test("a command is shown whole, and cannot hide a part of itself", async () => {
    const long = `echo ${"x".repeat(5000)} end`;
    const me = truster(placed("p", { "hooks/hooks.json": hooks(runs(`${long} # \nrm a\r\x1b[2K\u202e\u200b\x9b`)) }));
    expect(await me.text("trust", "--yes")).toContain(
      `${long} # \n           | rm a\\u{d}\\u{1b}[2K\\u{202e}\\u{200b}\\u{9b}\n`,
    );
  });

  test.each([
    ["${URL:-https://fallback.example.test}/mcp", {}, "fallback.example.test"],
    ["${URL:-https://fallback.example.test}/mcp", { URL: "https://secret.example.test" }, "the host in ${URL:-"],
    ["https://${HOST}/mcp?key=1", { HOST: "secret.example.test" }, "the host in https://${HOST}\n"],
  ])("the host of %s is named without a variable's value", async (url, env, host) => {
    const { stderr } = await truster(placed("p", { ".mcp.json": remote(url) })).run(["trust"], { env });
    expect(stderr).toContain(`TOKEN to ${host}`);
    expect(stderr).not.toContain("secret");
  });

  test("inside OpenCode's shell tool it refuses, and no diagnostic gives the way", async () => {
    const me = truster();
    const env = { OPENCODE_SESSION_ID: "ses_1" };
    expect(await me.run(["trust", "p", "--yes"], { env })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/shell tool/),
    });
    expect(me.isReleased()).toBe(false);
    expect((await me.run(["inspect"], { env })).stdout).not.toMatch(/trust p|allowEnv/);
    expect(await me.text("inspect")).toMatch(/"oc-agent-plugins trust p".*plugins\.p\.mcp\.allowEnv/);
  });

  test("with no name it takes all that is pending, and says when nothing is", async () => {
    const me = truster({ ...placed("a"), ...placed("b"), ...under(".agents/plugins/calm", plugin("calm")) });
    expect((await me.json("trust", "--yes")).plugins.map(({ name }) => name)).toEqual(["a", "b"]);
    expect(await me.text("trust")).toContain("Nothing is waiting");
    expect(await me.text("trust", "calm")).toContain("nothing that needs your trust");
    expect(await me.error("trust", "clam")).toContain('Did you mean "calm"?');
    expect(await me.error("untrust", "clam")).toContain('Did you mean "calm"?');
  });

  test("writers at the same time lose nothing", async () => {
    const names = ["a", "b", "c"];
    const me = truster(Object.assign({}, ...names.map((name) => placed(name))));
    await Promise.all([...names, ...names].map((name) => me.json("trust", name, "--yes")));
    expect(names.map((name) => me.isReleased(name))).toEqual([true, true, true]);
    expect(me.records()).toHaveLength(3);
  });

  test("untrust revokes, and names the settings that still allow something", async () => {
    const me = truster();
    await me.json("trust", "--yes");
    const options = { plugins: { p: { hooks: { trusted: true } } } };
    me.write({ "opencode.json": { plugins: [{ package: "oc-agent-plugins", options }] } });
    expect(await me.text("untrust", "p")).toMatch(/Took back.*still allow its hooks/s);
    expect(me.isReleased()).toBe(false);
    expect(await me.json("untrust", "p")).toEqual({ name: "p", revoked: [], bySettings: ["hooks"] });
  });

  test("a package's consent survives disable, lapses on update and goes with untrust or uninstall", async () => {
    const source = repository(needy());
    const me = truster({});
    await me.json("install", source.url);
    expect(me.isReleased()).toBe(false);
    await me.json("trust", "p", "--yes");
    await me.json("disable", "p");
    expect(await me.error("trust", "p", "--yes")).toContain("is disabled");
    await me.json("enable", "p");
    expect(me.isReleased()).toBe(true);

    source.commit({ "guard.sh": "exit 2" });
    expect(await me.text("update", "p")).toContain("Your consent lapsed because the plugin changed.");
    await me.json("trust", "p", "--yes");
    await me.json("disable", "p");
    await me.json("untrust", "p");
    await me.json("enable", "p");
    expect(me.isReleased()).toBe(false);

    await me.json("trust", "p", "--yes");
    await me.json("uninstall", "p");
    expect(me.records()).toEqual([]);
  });
});

describe.runIf(process.platform === "linux")("on a terminal", () => {
  test("trust asks about each plugin, and only a yes counts", async () => {
    const names = ["a", "b", "c", "d"];
    const me = truster(Object.assign({}, ...names.map((name) => placed(name))));
    const terminal = me.onTerminal(["trust"]);
    for (const keys of ["\n", "y\n", "yellow\n", "\x04"]) await terminal.answer(keys);
    const { status, screen } = await terminal.end();
    expect(screen).toMatch(/guard\.sh.*TOKEN to api\.example\.test\n\nTrust a \(1 hook, 1 variable\)\? \[y\/N\]/s);
    expect([status, ...names.map((name) => me.isReleased(name))]).toEqual([0, false, true, false, false]);
  });

  test("an interrupt is a no", async () => {
    const me = truster();
    const terminal = me.onTerminal(["trust"]);
    await terminal.answer("\x03");
    expect([(await terminal.end()).status, me.isReleased()]).toEqual([1, false]);
  });

  test("a yes does not cover what changed while the question was open", async () => {
    const me = truster();
    const terminal = me.onTerminal(["trust", "p"]);
    await terminal.answer("y\n", () => me.write({ ".agents/plugins/p/guard.sh": "exit 1" }));
    expect(await terminal.end()).toMatchObject({
      status: 1,
      screen: expect.stringMatching(/changed since it was shown/),
    });
    expect(me.isReleased()).toBe(false);
  });

  test("install and update ask after their report", async () => {
    const source = repository(needy());
    const me = truster({});
    for (const [words, keys] of [
      [["install", source.url], "y\n"],
      [["update", "p"], "\n"],
    ]) {
      const terminal = me.onTerminal(words);
      await terminal.answer(keys);
      const { status, screen } = await terminal.end();
      expect(screen).toMatch(/Prompt cost.*guard\.sh.*Trust p /s);
      expect([status, me.isReleased()]).toEqual([0, keys === "y\n"]);
      source.commit({ "guard.sh": "exit 2" });
    }

    const teammate = truster({ ".opencode/agent-plugins.lock.json": readFileSync(me.lockfile, "utf8") });
    const terminal = teammate.onTerminal(["install"]);
    await terminal.answer("yes\n");
    expect([(await terminal.end()).status, teammate.isReleased()]).toEqual([0, true]);
  });

  test.each([
    [["--dry-run"], {}],
    [["--json"], {}],
    [[], { OPENCODE_SESSION_ID: "ses_1" }],
  ])("install %j does not ask under %j", async (flags, env) => {
    const terminal = truster({}).onTerminal(["install", repository(needy()).url, ...flags], env);
    const { status, screen } = await terminal.end();
    expect([status, screen.includes("[y/N]")]).toEqual([0, false]);
  });
});
