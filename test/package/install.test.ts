import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { checkout } from "../../scripts/host/checkout.ts";
import { cleanEnvironment } from "../../scripts/host/environment.ts";
import { Location } from "../../scripts/host/location.ts";
import { startServer } from "../../scripts/host/server.ts";
import { suiteDir, symlink, tempDir } from "../support/files.ts";
import { commitSource, pack, shell } from "./source.ts";

/** npm builds a Git dependency in a clone of its own, with every development dependency. */
const gitInstallTimeout = 600_000;
const offline = { npm_config_offline: "true", npm_config_update_notifier: "false" };

const source = suiteDir();
let tarball: Awaited<ReturnType<typeof pack>>;

beforeAll(async () => {
  await commitSource(source);
  tarball = await pack(source);
});

/** Installs as a user would, with their registry, and returns the folder that holds `node_modules`. */
async function install(spec) {
  const folder = tempDir({ "package.json": { private: true } });
  await shell(`npm install --prefix . --prefer-offline --no-audit --no-fund "${spec}"`, folder);
  return folder;
}

function setUp(installed, home) {
  return shell(`"${join(installed, "node_modules", ".bin", "oc-agent-plugins")}" setup`, home, cleanEnvironment(home));
}

async function expectHelloToLoad(home, projectFiles = {}) {
  const directory = tempDir(projectFiles);
  cpSync(join(checkout, "docs/examples/hello"), join(directory, ".agents/plugins/hello"), { recursive: true });
  const server = await startServer({ home, env: offline });
  onTestFinished(server.stop);
  const location = new Location(server, directory);

  // OpenCode lists its other plugins while it is still installing a package entry.
  await expect.poll(() => location.adapterState()).toEqual({ status: "active" });
  expect((await location.skills()).map(({ id }) => id)).toContain("hello:greet");
  expect(await location.mcp()).toMatchObject([{ name: "hello-greeter", status: { status: "connected" } }]);
}

describe("the tarball", () => {
  test("holds the bundle and no source", () => {
    const outsideBundle = tarball.files.filter((name) => !name.startsWith("dist/") && !name.endsWith(".md"));
    expect(outsideBundle.sort()).toEqual(["LICENSE", "index.js", "package.json"]);
  });

  test("brings no other package, and has the settings schema and the licences of what it bundles", async () => {
    const installed = await install(tarball.path);
    const modules = join(installed, "node_modules");
    expect(readdirSync(modules).filter((name) => !name.startsWith("."))).toEqual(["oc-agent-plugins"]);

    const schema = createRequire(join(installed, "package.json"))("oc-agent-plugins/settings.schema.json");
    expect(schema.properties).toHaveProperty("discovery");

    const notices = readFileSync(join(modules, "oc-agent-plugins/dist/THIRD-PARTY-NOTICES.txt"), "utf8");
    for (const name of ["@modelcontextprotocol/sdk", "ajv", "jsonc-parser", "jsonpath-plus", "yaml"])
      expect(notices).toContain(`\n${name} `);
  });
});

describe("after setup, OpenCode loads a plugin", () => {
  test("when installed from the tarball", async () => {
    const home = tempDir();
    await setUp(await install(tarball.path), home);
    await expectHelloToLoad(home);
  });

  test("when installed from a Git URL", { timeout: gitInstallTimeout }, async () => {
    const home = tempDir();
    await setUp(await install(`git+${pathToFileURL(source)}`), home);
    await expectHelloToLoad(home);
  });

  test("when run by npx, whose cache is then deleted", async () => {
    const home = tempDir();
    const cache = tempDir();
    const env = { ...cleanEnvironment(home), ...offline, npm_config_cache: cache };
    await shell(`npx --yes "file:${tarball.path}" setup`, home, env);
    expect(readdirSync(cache)).toContain("_npx");
    rmSync(cache, { recursive: true });
    await expectHelloToLoad(home);
  });
});

describe("without setup, OpenCode loads a plugin", () => {
  test("with the tarball as an entry", async () => {
    await expectHelloToLoad(tempDir(), { "opencode.json": { plugins: [`file:${tarball.path}`] } });
  });

  test("with a link to the package in .opencode/plugins", async () => {
    const link = symlink(join(await install(tarball.path), "node_modules", "oc-agent-plugins"));
    await expectHelloToLoad(tempDir(), { ".opencode/plugins/oc-agent-plugins": link });
  });
});
