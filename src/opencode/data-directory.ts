import { mkdirSync } from "node:fs";
import { resolvesInside } from "../catalog/files/containment.ts";
import { messageOf } from "../engine/errors.ts";
import type { Agent, Prompt, Rule, Server } from "../generated/catalog.ts";
import type { Findings, Owned } from "./findings.ts";

type User = Owned<Prompt | Agent | Rule | Server>;

/** Creates the plugin's data directory if this component uses it. False when it does and that fails. */
export function provideDataDirectory(component: User, findings: Findings): boolean {
  try {
    for (const folder of foldersUsedBy(component)) mkdirSync(folder, { recursive: true, mode: 0o700 });
    return true;
  } catch (error) {
    const message = `The plugin's data directory cannot be created, so what uses it is left out: ${messageOf(error)}`;
    const remedy = "Set `storage.dataDir` to a folder that you can write to.";
    findings.add({ rule: "opencode/data-directory", severity: "error", message, remedy, cost: "lost" }, component);
    return false;
  }
}

function foldersUsedBy(component: User): string[] {
  const { dataDirectory } = component.plugin;
  if ("body" in component) {
    const variables = Object.entries("variables" in component ? component.variables : {});
    const spellings = variables.flatMap(([name, value]) => (value === dataDirectory ? `\${${name}}` : []));
    return [dataDirectory, ...spellings].some((text) => component.body.includes(text)) ? [dataDirectory] : [];
  }
  if (component.config?.type !== "local") return [];
  const { cwd } = component.config;
  return cwd !== undefined && resolvesInside(dataDirectory, cwd) ? [dataDirectory, cwd] : [dataDirectory];
}
