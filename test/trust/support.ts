import { readdirSync } from "node:fs";
import { join } from "node:path";
import { cleanEnvironment } from "../../scripts/host/environment.ts";
import { loadCatalog } from "../../src/catalog/load.ts";
import { consentFolder } from "../../src/catalog/trust/store.ts";
import { plugin, user } from "../manager/world.ts";
import { under } from "../support/files.ts";
import { onTerminal } from "../support/terminal.ts";

export const hooks = (...handlers) => ({ hooks: { PreToolUse: [{ matcher: "Bash", hooks: handlers }] } });
export const runs = (command) => ({ type: "command", command });
export const remote = (url = "https://api.example.test/mcp") => ({
  mcpServers: { api: { type: "http", url, headers: { Authorization: "Bearer ${TOKEN}" } } },
});

/** A plugin with a hook, and a server that sends a variable. */
export const needy = (name = "p", files = {}) => ({
  ...plugin(name),
  "hooks/hooks.json": hooks(runs("sh ${CLAUDE_PLUGIN_ROOT}/guard.sh")),
  "guard.sh": "exit 0",
  ".mcp.json": remote(),
  ...files,
});

export const placed = (name = "p", files = {}) => under(`.agents/plugins/${name}`, needy(name, files));

/** A user who has the variable set. */
export function truster(files = placed(), home = undefined) {
  const me = user({ files, home, env: { TOKEN: "token-value" } });
  const env = { ...cleanEnvironment(me.home), TOKEN: "token-value" };
  const load = (options = {}) => loadCatalog({ directory: me.path(), env, options });
  return {
    ...me,
    env,
    load,
    records: () => readdirSync(consentFolder(env)).map((name) => join(consentFolder(env), name)),
    /** Whether the plugin's server is released, which takes consent. */
    isReleased: (name = "p") => !load().plugins.find((item) => item.name === name).components.mcp[0].held,
    onTerminal: (args, more = {}) => onTerminal(args, me.path(), { ...env, ...more }),
  };
}
