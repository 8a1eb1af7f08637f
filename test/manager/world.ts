import { execFileSync } from "node:child_process";
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { cleanEnvironment } from "../../scripts/host/environment.ts";
import { runCli } from "../support/cli.ts";
import { tempDir, writeTree } from "../support/files.ts";

export const skill = (body = "Body.") => `---\ndescription: A skill\n---\n${body}\n`;

export const plugin = (name, fields = {}, body = "One.") => ({
  ".claude-plugin/plugin.json": { name, version: "1.0.0", ...fields },
  "skills/greet/SKILL.md": skill(body),
});

export const marketplace = (name, plugins) => ({ ".claude-plugin/marketplace.json": { name, plugins } });

/** A real repository. `commit` writes a tree, in which `undefined` deletes a file, and returns the hash. */
export function repository(tree, path = join(tempDir(), "repo")) {
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
      cwd: path,
      env: cleanEnvironment(join(path, "no-home")),
      encoding: "utf8",
      stdio: "pipe",
    }).trim();
  const commit = (files) => {
    for (const name of Object.keys(files)) rmSync(join(path, name), { force: true });
    writeTree(path, Object.fromEntries(Object.entries(files).filter(([, content]) => content !== undefined)));
    git("add", "--all");
    git("commit", "--allow-empty", "--message=change");
    return git("rev-parse", "HEAD");
  };
  writeTree(path, { "./": "" });
  git("init", "--initial-branch=main");
  return { path, url: pathToFileURL(path).href, git, commit, first: commit(tree) };
}

/** A user with a throwaway home, at work in a project that is a Git repository. */
export function user({ home = tempDir(), files = {}, env = {} } = {}) {
  const project = repository(files);
  const path = (...parts) => join(project.path, ...parts);
  const run = (args, options = {}) =>
    // No test reaches past this machine, whatever a URL says.
    runCli(args, {
      home,
      cwd: project.path,
      ...options,
      env: { GIT_ALLOW_PROTOCOL: "file:http:ssh", ...env, ...options.env },
    });
  const json = async (...args) => {
    const { status, stdout, stderr } = await run([...args, "--json"]);
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    return JSON.parse(stdout);
  };
  const lockfile = path(".opencode/agent-plugins.lock.json");
  return {
    home,
    project,
    path,
    lockfile,
    run,
    json,
    snapshot: (...parts) => path(".opencode/agent-plugins", ...parts),
    read: (...parts) => readFileSync(path(".opencode/agent-plugins", ...parts), "utf8"),
    write: (tree) => writeTree(project.path, tree),
    pins: () => JSON.parse(readFileSync(lockfile, "utf8")).packages,
    state: () => contentsOf(path(".opencode")),
    names: async (...flags) => (await json("list", ...flags)).entries.map(({ name }) => name),
    /** The ids of the skills that OpenCode would get. */
    skills: async () =>
      (await json("inspect")).plugins.flatMap(({ components }) => components.skills.map(({ id }) => id)),
    async text(...args) {
      const { status, stdout, stderr } = await run(args);
      expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
      return stdout;
    },
    async error(...args) {
      const { status, stdout, stderr } = await run([...args, "--json"]);
      expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
      const { error, exitCode } = JSON.parse(stderr);
      expect(exitCode).toBe(1);
      return error;
    },
  };
}

/** Another machine, whose checkout holds only the first user's lockfile. */
export function teammateOf(first, files = {}) {
  return user({ files: { ...files, ".opencode/agent-plugins.lock.json": readFileSync(first.lockfile, "utf8") } });
}

/** Every file and link beneath a folder, by path. */
export function contentsOf(folder, prefix = "") {
  const entries = (existsSync(folder) ? readdirSync(folder) : []).flatMap((name) => {
    const path = join(folder, name);
    const stats = lstatSync(path);
    if (stats.isDirectory()) return Object.entries(contentsOf(path, `${prefix}${name}/`));
    return [[prefix + name, stats.isSymbolicLink() ? `-> ${readlinkSync(path)}` : readFileSync(path, "utf8")]];
  });
  return Object.fromEntries(entries);
}
