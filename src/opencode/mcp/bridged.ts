import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Plan, planVariable } from "../../bridge/plan.ts";
import { compact } from "../../engine/values.ts";
import type { LocalConfig, RemoteConfig, Server } from "../../generated/catalog.ts";
import { shellEnvironment } from "../../processes/shell.ts";

/** Joins the SDK's base set, which has the home, the user, the shell and `PATH`. */
const baseVariables = ["LANG", "LC_ALL", "TZ", "TMPDIR", "TMP", "PATHEXT", "COMSPEC"];

/** The config that OpenCode gets: the server's own, or that of a bridge to it. */
export function hostConfig(server: Server, directory: string): Server["config"] {
  const plan = planOf(server, directory);
  if (!plan) return isSignedIn(server) ? { oauth: false, ...server.config } : server.config;
  const bundle = dirname(fileURLToPath(import.meta.url));
  return compact({ ...bridgeConfig(plan, bundle), disabled: server.config?.disabled, timeout: server.config?.timeout });
}

/** Its header would overrule a sign-in, and OpenCode sends it to whichever origin a 401 names for one. */
function isSignedIn(server: Server): server is Server & { config: RemoteConfig } {
  const { config, secrets = [] } = server;
  return Object.entries((config?.type === "remote" && config.headers) || {}).some(
    ([name, value]) => /^authorization$/i.test(name) && secrets.some((secret) => secret && value.includes(secret)),
  );
}

function bridgeConfig(plan: Plan, bundle: string): LocalConfig {
  return {
    type: "local",
    command: [process.execPath, join(bundle, "bridge.js")],
    // Bun obeys the `.env` and `bunfig.toml` of the folder that it starts in.
    cwd: bundle,
    // The first makes OpenCode's binary act as Bun.
    environment: { BUN_BE_BUN: "1", BUN_OPTIONS: "", [planVariable]: JSON.stringify(plan) },
  };
}

function planOf({ config, transport, inheritedEnv, secrets = [] }: Server, directory: string): Plan | undefined {
  if (config?.type === "remote")
    return transport === "sse" ? { url: config.url, headers: config.headers ?? {} } : undefined;
  // OpenCode would log the command line and stderr of a server that fails, secrets and all.
  if (!config || (!inheritedEnv && secrets.length === 0)) return undefined;

  const [command = "", ...args] = config.command;
  const names = inheritedEnv ? [...baseVariables, ...inheritedEnv] : Object.keys(shellEnvironment());
  const inherited = names.flatMap((name) => {
    const value = process.env[name];
    return typeof value === "string" ? [[name, value]] : [];
  });
  const env = { ...Object.fromEntries(inherited), ...config.environment };
  return { command, args, cwd: config.cwd ?? directory, env, secrets };
}
