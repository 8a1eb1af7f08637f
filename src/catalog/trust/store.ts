import { lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Consent } from "../../generated/consent.ts";
import { isPrivate } from "../files/privacy.ts";
import { DamagedFile, readStored } from "../packages/stored.ts";
import { type Environment, hostDataDirectory, isAmongProjectFiles } from "../places.ts";
import { digestOfValue } from "./needs.ts";

// One file for each plugin, so that writers never share one and a plugin without consent costs one look.

const remedy = "Delete the file, and give your consent again.";

/** No setting moves it, since a project brings its own settings. */
export function consentFolder(env: Environment): string {
  return join(hostDataDirectory(env), "agent-plugins-trust");
}

/** The folder, unless the environment has put it among the project's own files. */
export function consentStoreFor(directory: string, env: Environment): string | undefined {
  const folder = consentFolder(env);
  return isAmongProjectFiles(folder, directory, env) ? undefined : folder;
}

export function consentFile(store: string, { root, name }: Pick<Consent, "root" | "name">): string {
  return join(store, `${digestOfValue([root, name])}.json`);
}

/** Throws `DamagedFile` for a record that `trust` did not leave as it is. */
export function readConsent(file: string): Consent | undefined {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!isPrivate(stats)) throw new DamagedFile(file, 1, "This file is not private to you.", remedy);
  const consent = readStored("Consent", file, remedy)?.value;
  if (consent && consentFile(dirname(file), consent) !== file) {
    throw new DamagedFile(file, 1, "This file is about another plugin.", remedy);
  }
  return consent;
}
