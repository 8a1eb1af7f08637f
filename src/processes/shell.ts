import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathFolders } from "./programs.ts";

/** What lets a process act as the user towards OpenCode's server, or read its providers' keys. */
const hostSecret = /^OPENCODE_(?:.*_)?(?:PASSWORD|TOKEN|SECRET|KEY|CONTENT)$/i;

export function shellEnvironment(env: NodeJS.ProcessEnv = process.env): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !hostSecret.test(name)));
}

/** Bash, else sh. On Windows the `bash` on the path may be WSL's, so Git's own is looked for beside Git. */
export function findShell(): string {
  const folders = pathFolders(process.env);
  if (process.platform !== "win32") return folders.map((folder) => join(folder, "bash")).find(existsSync) ?? "/bin/sh";

  const gitBash = folders
    .filter((folder) => existsSync(join(folder, "git.exe")))
    .flatMap((folder) => [join(folder, "..", "bin", "bash.exe"), join(folder, "..", "..", "bin", "bash.exe")])
    .find(existsSync);
  if (!gitBash) throw new Error("Its shell commands need Git Bash. Install Git for Windows and put `git` on the PATH.");
  return gitBash;
}
