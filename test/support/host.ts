import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { afterAll, beforeAll, onTestFailed, onTestFinished } from "vitest";
import { checkout } from "../../scripts/host/checkout.ts";
import { cleanEnvironment, type Environment } from "../../scripts/host/environment.ts";
import { Location } from "../../scripts/host/location.ts";
import { type Model, startModel } from "../../scripts/host/model.ts";
import { type Server, startServer } from "../../scripts/host/server.ts";
import { suiteDir, type Tree, tempDir, under, writeTree } from "./files.ts";

export interface HostOptions {
  /** Files in the home, which all the projects share. */
  readonly home?: Tree;
  /** Added to the server's clean environment. */
  readonly env?: Environment;
  /** Defaults to `OPENCODE_VERSION`, else the release that the adapter is made for. */
  readonly version?: string;
}

export interface ProjectOptions {
  /** Plugins by folder name, written to `.agents/plugins/`. */
  readonly plugins?: Readonly<Record<string, Tree>>;
  /** Other files in the project. */
  readonly files?: Tree;
  /** The adapter's options. */
  readonly options?: unknown;
  /** The user's own `opencode.json` keys, such as `permissions`. A `plugins` key replaces the adapter's entry. */
  readonly config?: Readonly<Record<string, unknown>>;
}

export interface Host {
  readonly home: string;
  /** A Git repository with the built adapter and a model of its own, for this test. It loads on first use. */
  project(options?: ProjectOptions): Promise<Project>;
}

export class Project extends Location {
  private readonly earlierOutput = this.server.stderr().length;

  constructor(
    server: Server,
    directory: string,
    readonly model: Model,
  ) {
    super(server, directory);
  }

  path(...parts: string[]): string {
    return join(this.directory, ...parts);
  }

  write(tree: Tree): void {
    writeTree(this.directory, tree);
  }

  /** What the server has written to stderr since this project was made. */
  stderr(): string {
    return this.server.stderr().slice(this.earlierOutput);
  }
}

/**
 * One real OpenCode for the tests of a file or `describe` block.
 *
 * @example
 * const host = useHost();
 * test("a command reaches the model", async () => {
 *   const project = await host.project({ plugins: { demo: { "commands/hi.md": "Greet $ARGUMENTS" } } });
 *   project.model.script({ tool: "shell", input: { command: "echo hi" } }, "I said hi.");
 *   const session = await project.session();
 *   const { asked } = await session.command("demo:hi", "Ada", { answer: "once" });
 *   expect(project.model.last().user).toEqual(["Greet Ada"]);
 * });
 */
export function useHost({ home: homeFiles, env, version }: HostOptions = {}): Host {
  const home = suiteDir(homeFiles);
  let server: Server;
  beforeAll(async () => {
    server = await startServer({ home, env, version });
  });
  afterAll(() => server?.stop());

  return {
    home,
    async project({ plugins = {}, files = {}, options, config } = {}) {
      const directory = tempDir();
      const model = await startModel();
      const project = new Project(server, directory, model);
      onTestFinished(() => project.unload().finally(model.stop));
      onTestFailed(() => console.error(project.stderr()));

      execFileSync("git", ["init", "--quiet"], { cwd: directory, env: cleanEnvironment(home) });
      project.write({ "opencode.json": { ...model.config, plugins: [{ package: checkout, options }], ...config } });
      for (const [name, tree] of Object.entries(plugins)) project.write(under(`.agents/plugins/${name}`, tree));
      project.write(files);
      return project;
    },
  };
}
