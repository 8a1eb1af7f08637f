import { delimiter } from "node:path";
import { pathVariable } from "../processes/programs.ts";
import { type Adapter, perScan } from "./adapter.ts";
import { everyOne } from "./inventory.ts";

const foldersOf = perScan(({ inventory }) => [
  ...new Set(everyOne(inventory.catalog, ({ executables }) => executables).map(({ folder }) => folder)),
]);

export async function extendPath(adapter: Adapter): Promise<void> {
  await adapter.ctx.shell.hook(
    "create.before",
    adapter.guard("put executables on the PATH", ({ env }) => addExecutables(env, adapter)),
  );
}

/** Plugins' folders come last on the PATH, so none replaces a program of the user's. */
export function addExecutables(env: NodeJS.ProcessEnv, adapter: Adapter): void {
  const folders = foldersOf(adapter);
  if (folders.length === 0) return;
  const name = pathVariable(env);
  env[name] = [env[name] ?? process.env.PATH, ...folders].filter(Boolean).join(delimiter);
}
