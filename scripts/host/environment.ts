import { join } from "node:path";

export type Environment = Readonly<Record<string, string | undefined>>;

/** What programs need in order to start at all. No key, token or setting of the user's is among them. */
const inherited = ["PATH", "PATHEXT", "SystemRoot", "ComSpec", "TEMP", "TMP", "TMPDIR"];

/** An environment in which `home` is the user's home, and OpenCode neither updates itself nor looks for models. */
export function cleanEnvironment(home: string): Environment {
  return {
    ...Object.fromEntries(inherited.map((name) => [name, process.env[name]])),
    HOME: home,
    USERPROFILE: home,
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    OPENCODE_DISABLE_FREE_MODELS: "1",
  };
}

/** Moves OpenCode's folders into `home`, for a process that needs the rest of the user's environment. */
export function homeFolders(home: string): Environment {
  return {
    XDG_CONFIG_HOME: join(home, "config"),
    XDG_DATA_HOME: join(home, "data"),
    XDG_STATE_HOME: join(home, "state"),
    XDG_CACHE_HOME: join(home, "cache"),
  };
}
