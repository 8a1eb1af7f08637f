import { chmodSync, cpSync, existsSync, lstatSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkout } from "../../scripts/host/checkout.ts";
import { cleanEnvironment } from "../../scripts/host/environment.ts";
import { run, runCli } from "../support/cli.ts";
import { symlink, tempDir, writeTree } from "../support/files.ts";
import { openCodeIn } from "./support.ts";

const config = ".config/opencode/opencode.json";
const copyIn = (home) => join(home, ".local/share/opencode/oc-agent-plugins");
const entryIn = (home) => `{ "package": ${JSON.stringify(copyIn(home))}, "options": {} }`;
const read = (folder, name = config) => readFileSync(join(folder, name), "utf8");

async function setup(home, options = {}) {
  const { status, stdout, stderr } = await runCli(["setup", "--json"], { home, ...options });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return JSON.parse(stdout);
}

/** Runs setup as `npx` does: from a copy of the package, which is then removed. */
async function setupFromCache(home, changes = {}) {
  const cache = tempDir();
  for (const name of ["package.json", "index.js", "LICENSE", "dist"]) {
    cpSync(join(checkout, name), join(cache, name), { recursive: true });
  }
  writeTree(cache, changes);
  const { stdout } = await run(process.execPath, [join(cache, "dist/cli.cjs"), "setup"], home, cleanEnvironment(home));
  rmSync(cache, { recursive: true });
  return stdout;
}

describe("in the real OpenCode", () => {
  test("the adapter loads once, after the package that ran setup is gone", async () => {
    const home = join(tempDir({ [`Zoë's home/${config}`]: "\uFEFF{\r\n  // mine\r\n}\r\n" }), "Zoë's home");
    expect(await setupFromCache(home)).toContain("Next: put a plugin's folder in ~/.agents/plugins");
    await setupFromCache(home);

    const plugins = await (await openCodeIn(tempDir(), home)).plugins();
    expect(plugins.filter(({ source }) => source.type !== "builtin")).toMatchObject([
      { id: "oc-agent-plugins", source: { path: expect.stringContaining(copyIn(home)) }, state: { status: "active" } },
    ]);
    const manifest = JSON.parse(read(copyIn(home), "package.json"));
    expect([manifest.name, manifest.scripts, manifest.devDependencies]).toEqual([
      "oc-agent-plugins",
      undefined,
      undefined,
    ]);
  });

  test("a later setup replaces the code, even under a running server", async () => {
    const release = (name) => ({
      "dist/index.js": `export { default } from "./chunk-${name}.js";`,
      [`dist/chunk-${name}.js`]: `export default { id: "oc-agent-plugins", setup: () => console.error("runs ${name}") };`,
    });
    const home = tempDir();
    await setupFromCache(home, release("old"));
    const host = await openCodeIn(tempDir(), home);
    await host.plugins();
    await expect.poll(host.server.stderr).toContain("runs old");

    expect(await setupFromCache(home, release("new"))).toContain("Updated the copy");
    await expect.poll(host.server.stderr).toContain("runs new");
    expect(existsSync(join(copyIn(home), "dist/chunk-old.js"))).toBe(false);
  });
});

test("a link in the copy's place is not written through", async () => {
  const mine = tempDir({ "package.json": "mine" });
  const home = tempDir({ ".local/share/opencode/oc-agent-plugins": symlink(mine) });
  expect((await runCli(["setup"], { home })).stderr).toContain("is a link");
  expect(read(mine, "package.json")).toBe("mine");
});

describe("the global config", () => {
  test("is created once, and then left alone", async () => {
    const home = tempDir();
    expect(await setup(home)).toMatchObject({ copy: "created", change: "added" });
    const first = read(home);
    expect(JSON.parse(first).plugins).toEqual([{ package: copyIn(home), options: {} }]);
    expect(await setup(home)).toMatchObject({ copy: "unchanged", change: "unchanged" });
    expect(read(home)).toBe(first);
  });

  test("keeps its text, its mode and its link", async () => {
    const before = '\uFEFF{\r\n\t// café\r\n\t"plugins": [\r\n\t\t"other", // why\r\n\t],\r\n}';
    const home = tempDir({ "dotfiles/oc.jsonc": before, [`${config}c`]: symlink("../../dotfiles/oc.jsonc") });
    chmodSync(join(home, "dotfiles/oc.jsonc"), 0o600);
    await setup(home);
    expect(read(home, "dotfiles/oc.jsonc")).toBe(before.replace("// why", `// why\r\n\t\t${entryIn(home)},`));
    expect(statSync(join(home, "dotfiles/oc.jsonc")).mode & 0o777).toBe(0o600);
    expect(lstatSync(join(home, `${config}c`)).isSymbolicLink()).toBe(true);
    expect(readdirSync(join(home, ".config/opencode"))).toEqual(["opencode.jsonc"]);
  });

  test.each([
    [{ OPENCODE_CONFIG_DIR: "own", XDG_CONFIG_HOME: "xdg" }, "own/opencode.json"],
    [{ OPENCODE_CONFIG_DIR: "", XDG_CONFIG_HOME: "xdg" }, "xdg/opencode/opencode.json"],
  ])("is found through %o", async (env, file) => {
    const home = tempDir();
    await setup(home, { env });
    expect(read(home, file)).toContain(entryIn(home));
  });

  test.each([
    ['{\n  "a": 1\n  "b": 2\n}', /opencode\.json:3: A comma is missing.*Add the comma/],
    ['{ "plugins": { "a": 1 } }', /"plugins" is not a list/],
    [Buffer.from("{ /* café */ }", "latin1"), /not UTF-8/],
    [Buffer.from("\uFEFF{}", "utf16le"), /Save it as UTF-8/],
  ])("is refused untouched when it is broken (%#)", async (content, cause) => {
    const home = tempDir({ [config]: content });
    const { status, stdout, stderr } = await runCli(["setup", "--json"], { home });
    expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
    expect(JSON.parse(stderr)).toEqual({ error: expect.stringMatching(cause), exitCode: 1 });
    expect(readFileSync(join(home, config))).toEqual(Buffer.from(content));
  });

  test("is refused when it links to nothing", async () => {
    const home = tempDir({ [config]: symlink("absent.json") });
    expect((await runCli(["setup"], { home })).stderr).toContain("links to a file that does not exist");
    expect(lstatSync(join(home, config)).isSymbolicLink()).toBe(true);
  });
});

describe("an entry that exists", () => {
  const options = { formats: { skills: false } };

  test.each([
    ["a package name", { [config]: { plugins: [{ package: "oc-agent-plugins@0.1.0", options }] } }],
    ["a folder", { [config]: { plugin: [[checkout, options]] } }],
    ["the other global file", { [config]: { plugins: [checkout] }, [`${config}c`]: {} }],
    ["a link", { [config]: {}, ".config/opencode/plugins/mine": symlink(checkout) }],
  ])("as %s gets no second one", async (_name, files) => {
    const home = tempDir(files);
    expect(await setup(home)).toMatchObject({ change: "unchanged", ignored: [] });
    expect(JSON.parse(read(home))).toEqual(files[config]);
  });

  test("is repaired, with its options, when its folder is gone", async () => {
    const home = tempDir({ [config]: { plugins: [{ package: "/gone/node_modules/oc-agent-plugins", options }] } });
    expect(await setup(home)).toMatchObject({ change: "repaired" });
    expect(JSON.parse(read(home))).toEqual({ plugins: [{ package: copyIn(home), options }] });
  });

  test("works again after the copy was deleted", async () => {
    const home = tempDir();
    await setup(home);
    rmSync(copyIn(home), { recursive: true });
    expect(await setup(home)).toMatchObject({ copy: "created", change: "unchanged" });
  });

  test("in the project is not overridden, until it names the same copy", async () => {
    const [home, cwd] = [tempDir(), tempDir({ "opencode.json": { plugins: [{ package: checkout, options }] } })];
    const { stdout } = await runCli(["setup"], { home, cwd });
    expect(stdout).toContain(`To have it in every project, change its package to ${JSON.stringify(copyIn(home))}`);
    expect(existsSync(join(home, config))).toBe(false);

    writeTree(cwd, { "opencode.json": { plugins: [{ package: copyIn(home), options }] } });
    expect(await setup(home, { cwd })).toMatchObject({ change: "added", ignored: [] });
  });

  test("in the project is named when the global one hides it", async () => {
    const [home, cwd] = [tempDir(), tempDir({ "opencode.json": '{"plugins": ["oc-agent-plugins@1"]}' })];
    await setup(home);
    expect((await runCli(["setup"], { home, cwd })).stdout).toContain("opencode.json:1 names another copy");
  });

  test("is shown without the token in its URL", async () => {
    const home = tempDir({ [config]: { plugins: ["git+https://me:token@example.com/oc-agent-plugins.git"] } });
    expect((await setup(home)).entry.package).toBe("git+https://example.com/oc-agent-plugins.git");
  });
});
