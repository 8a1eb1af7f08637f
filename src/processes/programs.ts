import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";

/** The name under which `env` holds the search path, which on Windows may be in any letter case. */
export function pathVariable(env: NodeJS.ProcessEnv): string {
  return (process.platform === "win32" && Object.keys(env).findLast((name) => /^path$/i.test(name))) || "PATH";
}

/** Windows lets an entry be quoted. A relative one is left out, since it would let the project supply a program. */
export function pathFolders(env: NodeJS.ProcessEnv): string[] {
  const entries = (env[pathVariable(env)] ?? "").split(delimiter);
  return entries.map((entry) => entry.replace(/^"(.*)"$/, "$1")).filter(isAbsolute);
}

/** Windows looks for a bare name in the working directory first, where a repository could have put its own program. */
export function locateProgram(name: string, env: NodeJS.ProcessEnv): string {
  if (process.platform !== "win32" || /[/\\]/.test(name)) return name;
  const files = /\.(?:com|exe)$/i.test(name) ? [name] : [`${name}.com`, `${name}.exe`];
  const paths = pathFolders(env).flatMap((folder) => files.map((file) => join(folder, file)));
  // A full path that does not exist fails as a missing program does.
  return paths.find(existsSync) ?? paths.at(-1) ?? name;
}
