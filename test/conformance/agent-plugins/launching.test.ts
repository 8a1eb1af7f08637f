import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { executable, suiteDir, symlink, tempDir, under } from "../../support/files.ts";
import { useHost } from "../../support/host.ts";
import { manifest, mcp, skill, stdio } from "./packages.ts";
import { recordingServer, statuses } from "./servers.ts";

const programs = suiteDir({ "on-path.mjs": executable(recordingServer) });
const host = useHost({
  env: {
    PATH: `${programs}${delimiter}${process.env.PATH}`,
    AMBIENT: "ambient",
    PLUGIN_ROOT: "/stale",
    PLUGIN_DATA: "/stale",
  },
});

const recorder = (fields = {}) => stdio({ command: "./bin/my server.mjs", ...fields });
const files = (servers, fields = {}) => ({
  "plugin.json": manifest(fields),
  "mcp.json": mcp(servers),
  "bin/my server.mjs": executable(recordingServer),
  "skills/good/SKILL.md": skill("good"),
});

/** Starts a project whose plugin has the server `s`, and gives what that server saw. */
async function launch(fields = {}, layout = (tree) => ({ plugins: { p: tree } })) {
  const dataDir = join(tempDir(), "not", "yet");
  const project = await host.project({ ...layout(files({ s: recorder(fields) })), options: { storage: { dataDir } } });
  expect(await statuses(project)).toEqual({ "p-s": "connected" });
  const [data] = readdirSync(dataDir).map((name) => join(dataDir, name));
  const launches = () =>
    readFileSync(join(data, "launches"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  return { project, root: project.path(".agents/plugins/p"), data, launches, ...launches()[0] };
}

describe("9.1 the subprocess environment", () => {
  test("has the client's PLUGIN_ROOT and PLUGIN_DATA, which exists and is writable", async () => {
    const { env, root, data } = await launch();
    expect(env).toMatchObject({ PLUGIN_ROOT: root, PLUGIN_DATA: data });
  });

  test("PLUGIN_ROOT is the real path of a linked plugin", async () => {
    const { env, project } = await launch({}, (tree) => ({
      files: { ...under("kept", tree), ".agents/plugins/p": symlink("../../kept") },
    }));
    expect(env.PLUGIN_ROOT).toBe(project.path("kept"));
  });

  test("the data survives an update that replaces the plugin", async () => {
    const { project, root, launches } = await launch({ args: ["old"] });
    await project.unload();
    rmSync(root, { recursive: true });
    project.write(under(".agents/plugins/p", files({ s: recorder({ args: ["new"] }) }, { version: "2.0.0" })));
    expect(await statuses(project)).toEqual({ "p-s": "connected" });
    expect(launches().map(({ args }) => args)).toEqual([["old"], ["new"]]);
  });

  test("env overlays the base environment", async () => {
    const { env } = await launch({ env: { AMBIENT: "configured", ADDED: "added", EMPTY: "" } });
    expect(env).toMatchObject({ AMBIENT: "configured", ADDED: "added", EMPTY: "", HOME: host.home });
  });
});

test("9.2 the two placeholders expand in args, env and cwd, and neither we nor OpenCode expand more", async () => {
  const literal = "${AMBIENT} $AMBIENT {env:AMBIENT} {file:./plugin.json}";
  const text = `\${PLUGIN_ROOT} \${PLUGIN_DATA} ${literal}`;
  const { args, env, cwd, root, data } = await launch({ args: [text], env: { TEXT: text }, cwd: "${PLUGIN_DATA}" });
  const expanded = `${root} ${data} ${literal}`;
  expect({ args, text: env.TEXT, cwd }).toEqual({ args: [expanded], text: expanded, cwd: data });
});

describe("7.2.1 starting a stdio server", () => {
  test("the command is one token and the arguments reach no shell", async () => {
    const given = ["two words", "", "a; echo b", "$(echo c)", "*", "'quoted'", "line\nbreak"];
    expect((await launch({ args: given })).args).toEqual(given);
  });

  test("a bare name is found by the platform's search", async () => {
    expect((await launch({ command: "on-path.mjs", args: ["found"] })).args).toEqual(["found"]);
  });

  test("the working directory is the plugin's root by default", async () => {
    const { cwd, root } = await launch();
    expect(cwd).toBe(root);
  });

  test("cwd moves the process, and not the base of the command", async () => {
    const { cwd, root } = await launch({ cwd: "./skills" });
    expect(cwd).toBe(join(root, "skills"));
  });

  test("cwd may be a folder under PLUGIN_DATA on the first launch", async () => {
    const { cwd, data } = await launch({ cwd: "${PLUGIN_DATA}/work/here" });
    expect(cwd).toBe(join(data, "work", "here"));
  });
});

test("7.2.2 (5) and 11.3 (3) a server that cannot start or shake hands costs only itself", async () => {
  const servers = {
    absent: stdio({ command: "./absent" }),
    unknown: stdio({ command: "no-such-program" }),
    exits: stdio({ args: ["-e", "process.exit(1)"] }),
    babbles: stdio({ args: ["-e", "console.log('not JSON')"] }),
    homeless: recorder({ cwd: "./absent" }),
    good: recorder(),
  };
  const project = await host.project({ plugins: { p: files(servers) } });
  const { "p-good": good, ...others } = await statuses(project);
  expect(good).toBe("connected");
  expect(Object.values(others)).toEqual(Array(5).fill("failed"));
  await (await project.session()).prompt("Hello.");
  expect(project.model.last().system).toContain("p:good");
});

test("5.2, 5.3 and 11.3 (2) nothing of a rejected plugin runs or is offered", async () => {
  const marking = { s: stdio({ args: ["-e", "fs.writeFileSync('ran', '')"] }) };
  const project = await host.project({
    plugins: { p: files(marking, { version: 1 }), twin: files(marking, { name: "twin" }) },
  });
  expect(Object.keys(await statuses(project))).toEqual(["twin-s"]);
  expect(["p", "twin"].filter((name) => existsSync(project.path(".agents/plugins", name, "ran")))).toEqual(["twin"]);
  expect((await project.skills()).map(({ id }) => id).filter((id) => id.endsWith(":good"))).toEqual(["twin:good"]);
});
