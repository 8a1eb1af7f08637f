import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { execute } from "../../src/cli/execute.ts";
import { answerTo, named, rule } from "../opencode/plugins.ts";
import { runCli } from "../support/cli.ts";
import { symlink, tempDir, under } from "../support/files.ts";
import { useHost } from "../support/host.ts";
import { echoed, helm, hostileArguments, kit, manual, skill, unreadable } from "./support.ts";

function project(files = {}) {
  const { p } = named("p", {
    "skills/helm/SKILL.md": helm,
    "skills/ship/SKILL.md": skill("Ship Helm charts", "", manual),
  });
  const cwd = tempDir({ ...under(".agents/plugins/kit", kit.kit), ...under(".agents/plugins/p", p), ...files });
  const home = tempDir();
  const cli = (args, env) => runCli(["skills", ...args], { cwd, home, env });
  const ids = async (args, env) => {
    const { skills, results = skills } = JSON.parse((await cli([...args, "--json"], env)).stdout);
    return results.map(({ id }) => id);
  };
  return { cwd, home, cli, ids };
}

test("list and search show every skill, but the model's shell gets no manual-only one", async () => {
  const { cli, ids } = project({ ".claude/skills/mine/SKILL.md": skill("Mine") });
  expect(await ids(["list"])).toEqual(["kit:tool", "mine", "p:helm", "p:ship"]);
  expect(await ids(["list", "--query", "spreadsheet"])).toEqual(["kit:tool"]);
  expect(await ids(["search", "kubernets", "helm"])).toEqual(["p:helm", "p:ship"]);
  expect((await cli(["list"])).stdout).toMatch(/p:ship +\(manual only\) Ship/);
  expect(await cli(["search", "zzzzqq"])).toMatchObject({ status: 0, stdout: 'No skill matches "zzzzqq".\n' });

  const inShellTool = { OPENCODE_SESSION_ID: "ses_1" };
  expect(await ids(["search", "helm"], inShellTool)).toEqual(["p:helm"]);
  expect((await cli(["show", "ship"], inShellTool)).stderr).toContain("Only the user may start p:ship");
});

test.each([
  { permissions: [rule("skill", "*", "deny"), rule("skill", "p:*", "ask")] },
  { permission: { skill: { "kit:*": "deny" } } },
  { tools: { skill: false }, permission: { "*": { "p:*": "allow" } } },
])("the deny rules of %j hold in every command", async (config) => {
  const { cli, ids } = project({ ".opencode/opencode.jsonc": `\uFEFF// Mine\r\n${JSON.stringify(config)}` });
  expect(await ids(["list"])).toEqual(["p:helm", "p:ship"]);
  expect(await ids(["search", "spreadsheets"])).toEqual([]);
  for (const args of [
    ["show", "tool"],
    ["read", "tool", "inside"],
    ["run", "tool", "bin/touch", "--yes"],
  ]) {
    expect(await cli(args)).toMatchObject({ status: 1, stderr: expect.stringContaining("rule denies kit:tool") });
  }
});

test("a skill within another's folder is not reached through it", async () => {
  const { cli } = project(
    under(".agents/plugins/nest", {
      "outer/SKILL.md": skill("Outer"),
      "outer/inner/SKILL.md": skill("Inner", "INNER", manual),
    }),
  );
  expect(JSON.parse((await cli(["show", "outer", "--json"])).stdout).files).toEqual(["SKILL.md"]);
  const read = (env) => cli(["read", "outer", "inner/SKILL.md"], env);
  expect((await read()).stdout).toContain("INNER");
  expect((await read({ OPENCODE_SESSION_ID: "ses_1" })).stderr).toContain("Only the user may start nest:inner");
});

test("denying one plugin's skill leaves open another plugin's listing of the same folder", async () => {
  const plugins = ["one", "two"].map((name) => ({ name, source: "./", strict: false, skills: ["./shared"] }));
  const { cli } = project({
    ...under(".agents/plugins/market", {
      ".claude-plugin/marketplace.json": { name: "market", owner: { name: "A" }, plugins },
      "shared/SKILL.md": skill("Shared", "SHARED"),
    }),
    "opencode.json": { permissions: [rule("skill", "two:*", "deny")] },
  });
  expect((await cli(["read", "one:shared", "SKILL.md"])).stdout).toContain("SHARED");
  expect((await cli(["read", "two:shared", "SKILL.md"])).stderr).toContain("rule denies two:shared");
});

test("show prints the body with the scripts, and read prints one text file", async () => {
  const { cwd, cli } = project();
  expect((await cli(["show", "tool"])).stdout).toMatch(/^kit:tool\n.*scripts +bin\/args, bin\/crlf.*Use \//s);
  expect(JSON.parse((await cli(["show", "kit:tool", "--json"])).stdout)).toMatchObject({
    body: `Use ${join(cwd, ".agents/plugins/kit")}.`,
    scripts: ["args", "crlf", "env", "fail", "flood", "hang", "touch"].map((name) => `bin/${name}`),
    files: ["SKILL.md", "big.txt", "docs/my notes é.md", "escapes.txt", "image.png", "inside", "plain.sh"],
  });
  expect((await cli(["read", "tool", "inside"])).stdout).toBe("First\r\n\tSecond\n");
  expect((await cli(["read", "tool", "escapes.txt"])).stdout).toBe("a\\u001b[2Jb\n");
  for (const [path, error] of unreadable) {
    expect(await cli(["read", "tool", path])).toEqual({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining(error),
    });
  }
  expect((await cli(["read", "tool", "skill.md"])).stderr).not.toContain("Rename");
  expect((await cli(["read", "tool"])).stderr).toContain("skills read needs a file");
  expect((await cli(["show", "kit:tol"])).stderr).toContain('Did you mean "kit:tool"?');
});

test("run passes on the arguments, both streams and the exit status", async () => {
  const { cwd, cli } = project();
  const run = (script, ...rest) => cli(["run", "tool", script, "--yes", ...rest]);
  expect(await run("bin/args", "--", ...hostileArguments)).toEqual({ status: 0, stdout: `${echoed}\n`, stderr: "" });
  expect(await run("bin/fail")).toEqual({ status: 3, stdout: "out\n", stderr: "err\n" });
  const json = await run("bin/fail", "--json");
  expect([json.status, JSON.parse(json.stdout)]).toMatchObject([3, { exitCode: 3, stdout: "out\n", stderr: "err\n" }]);

  for (const [args, error] of [
    [["bin/hang", "--timeout", "1000"], /started.*timed out after 1 s/s],
    [["bin/flood"], /was killed. Its output was too large/],
    [["plain.sh"], /is not executable/],
    [["bin/touch", "--timeout", "soon"], /--timeout must be a whole number/],
  ]) {
    const { status, stderr } = await run(...args);
    expect([status, stderr.slice(-500)]).toEqual([1, expect.stringMatching(error)]);
  }
  expect(existsSync(join(cwd, "ran"))).toBe(false);
});

test("run shows the script's path, and runs it only after a yes", async () => {
  const { cwd, home, cli } = project();
  const path = join(cwd, ".agents/plugins/kit/skills/tool/bin/touch");
  const words = ["run", "tool", "bin/touch"];
  expect(await cli(words)).toMatchObject({ status: 1, stderr: expect.stringContaining(`Add --yes to run: ${path}`) });
  for (const answer of [false, true]) {
    const terminal = { confirm: async (question) => question.includes(path) && answer };
    await execute(["skills", ...words], { directory: cwd, env: { HOME: home, PATH: process.env.PATH }, terminal }, {});
    expect(existsSync(join(cwd, "ran"))).toBe(answer);
  }
});

describe("beside the real OpenCode", () => {
  const everywhere = (...folders) =>
    Object.fromEntries(
      folders.flatMap((folder) =>
        [`only${folder.replaceAll("/", "-")}`, `of-${folder.split("/").at(-2)}`, "all"].map((name) => [
          `${folder}/${name}/SKILL.md`,
          skill(folder),
        ]),
      ),
    );
  const host = useHost({ home: everywhere(".claude/skills", ".agents/skills", ".config/opencode/skills") });

  test("loose skills have the ids, files and visibility that OpenCode gives them", async () => {
    const project = await host.project({
      plugins: named("p", { "skills/taken/SKILL.md": helm, "skills/own/SKILL.md": helm }),
      config: { skills: ["extra"] },
      files: {
        ...everywhere(".claude/skills", ".agents/skills", ".opencode/skill", ".opencode/skills"),
        ".claude/skills/pair/SKILL.md": skill("Earlier"),
        ".agents/skills/pair/SKILL.md": skill("Later"),
        "extra/configured/SKILL.md": skill("Configured"),
        "elsewhere/target/SKILL.md": skill("Linked"),
        ...under(".claude/skills", {
          linked: symlink("../../elsewhere/target"),
          "p:taken/SKILL.md": skill("Mine"),
          "a/b/c/nested/SKILL.md": skill("Nested", "", "\nname: Another name"),
          "a/b/c/nested/inner/SKILL.md": skill("Inside another"),
          "1/2/3/4/5/6/7/SKILL.md": skill("Too deep"),
          ".hidden/SKILL.md": skill("Hidden"),
          "node_modules/x/SKILL.md": skill("A dependency"),
          "lower/skill.md": skill("Another letter case"),
          "flat.md": skill("One file"),
          "bare/SKILL.md": "No frontmatter.",
          "café au lait/SKILL.md": `\uFEFF${skill("Use when: saved on Windows").replaceAll("\n", "\r\n")}`,
          "manual/SKILL.md": skill("Manual", "", manual),
          "quiet/SKILL.md": skill("Quiet", "", '\nmetadata:\n  opencode/autoinvoke: "false"'),
        }),
      },
    });
    const { stdout } = await runCli(["skills", "list", "--json"], { cwd: project.directory, home: host.home });
    const ours = JSON.parse(stdout).skills.map(({ id, file, description, manualOnly }) => [
      id,
      file,
      description,
      manualOnly,
    ]);
    const theirs = (await project.skills())
      .filter(({ path }) => existsSync(path))
      .map(({ id, path, description, autoinvoke }) => [id, path, description, autoinvoke === false]);
    expect(ours.length).toBeGreaterThan(15);
    expect(ours.sort()).toEqual(theirs.sort());
  });

  test("/agent-plugins-manage can look at skills, and cannot run a script", async () => {
    const project = await host.project({ plugins: kit });
    const session = await project.session();
    expect(await answerTo(session, "agent-plugins-manage", "skills search spreadsheets")).toContain("kit:tool");
    expect(await answerTo(session, "agent-plugins-manage", "skills run tool bin/touch --yes")).toContain(
      "only in a terminal",
    );
    expect(existsSync(project.path("ran"))).toBe(false);
  });
});
