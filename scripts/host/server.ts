import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { cleanEnvironment, type Environment } from "./environment.ts";
import { installOpenCode } from "./install.ts";

export interface ServerOptions {
  /** An existing throwaway folder. The global config is `<home>/.config/opencode/opencode.json`. */
  readonly home: string;
  /** Added to the clean environment. */
  readonly env?: Environment;
  readonly version?: string;
}

export interface Server {
  readonly url: string;
  readonly pid?: number;
  /** Another client, such as `opencode --server URL`, takes it in `OPENCODE_PASSWORD`. */
  readonly password: string;
  /** Calls `/api<path>` and returns the answer's `data`. An error status throws, with the answer's text. */
  request<T = void>(method: string, path: string, body?: unknown): Promise<T>;
  /** All that the server and its plugins have written to stderr. */
  stderr(): string;
  stop(): Promise<void>;
}

const shutdownGraceMs = 5_000;

/** Starts the real OpenCode on a free loopback port. It ends with this process, as its stdin then closes. */
export async function startServer({ home, env, version }: ServerOptions): Promise<Server> {
  const password = randomUUID();
  const child = spawn(installOpenCode(version), ["serve", "--stdio", "--port", "0"], {
    cwd: home,
    env: { ...cleanEnvironment(home), OPENCODE_DB: ":memory:", OPENCODE_PASSWORD: password, ...env },
  });
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    stderr += text;
  });
  const exited = new Promise((resolve) => child.once("exit", resolve));
  const greeting = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).once("line", resolve);
    child.once("error", reject);
    child.once("close", (status) => reject(new Error(`OpenCode ended with status ${status}.\n${stderr}`)));
  });
  const { url } = JSON.parse(greeting);

  return {
    url,
    pid: child.pid,
    password,
    stderr: () => stderr,
    async request(method, path, body) {
      const response = await fetch(`${url}/api${path}`, {
        method,
        headers: { authorization: `Basic ${btoa(`opencode:${password}`)}`, "content-type": "application/json" },
        body: JSON.stringify(body),
      });
      const text = await response.text();
      if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${text}`);
      return text ? JSON.parse(text).data : undefined;
    },
    async stop() {
      child.stdin.end();
      const timer = setTimeout(() => child.kill("SIGKILL"), shutdownGraceMs);
      await exited;
      clearTimeout(timer);
    },
  };
}
