import { dirname } from "node:path";
import { isRecord } from "../../engine/values.ts";
import type { Environment } from "../places.ts";
import type { ConfigLocations } from "./locations.ts";
import { parseConfig, readText } from "./text.ts";

export interface Source {
  readonly file: string;
  /** The folder that its relative paths start from. */
  readonly base: string;
  readonly text: string;
}

/** The config files that exist, in OpenCode's order of reading. */
export function configSources({ files, systemFiles }: ConfigLocations, directory: string, env: Environment): Source[] {
  const source = (file: string, base: string, text?: string): Source[] =>
    text === undefined ? [] : [{ file, base, text }];
  const read = (file: string): Source[] => source(file, dirname(file), readText(file));
  return [
    ...files.flatMap(read),
    ...source("OPENCODE_CONFIG_CONTENT", directory, env.OPENCODE_CONFIG_CONTENT),
    ...systemFiles.flatMap(read),
  ];
}

export type Config = Readonly<Record<string, unknown>>;

/** What each source says. OpenCode skips one that it cannot parse. */
export function parseConfigs(sources: readonly Source[], env: Environment): Config[] {
  return sources.map(({ text, base }) => parseConfig(text, base, env).document?.value).filter(isRecord);
}
