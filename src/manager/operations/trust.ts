import { randomUUID } from "node:crypto";
import { chmodSync, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { canonical, isInside, realPathOf } from "../../catalog/files/containment.ts";
import { PackageTooLarge } from "../../catalog/files/folder.ts";
import { safePluginName } from "../../catalog/names.ts";
import { DamagedFile } from "../../catalog/packages/stored.ts";
import { type Contents, readContents, refreshed } from "../../catalog/trust/contents.ts";
import { consentFile, consentFolder, consentStoreFor, readConsent } from "../../catalog/trust/store.ts";
import type { Plugin } from "../../generated/catalog.ts";
import type { Consent } from "../../generated/consent.ts";
import type { Job } from "../caller.ts";
import { namesIn, storedText } from "../store/write.ts";

/** The consent that a yes would store. It is settled before the user is asked. */
export interface Proposal {
  readonly consent: Consent;
  readonly contents: Contents;
  readonly store: string;
}

export function isPending({ trust }: Plugin): boolean {
  return trust?.needs.some(({ grantedBy }) => !grantedBy) ?? false;
}

export function propose({ name, root, trust }: Plugin, { project, directory, env }: Job): Proposal {
  const store = consentStoreFor(project ?? directory, env);
  if (store === undefined) {
    throw new Error(
      `Consent would be kept in ${consentFolder(env)}, where this project's own files could forge it. Set XDG_DATA_HOME to a folder outside the project.`,
    );
  }
  try {
    const contents = readContents(root);
    const consent: Consent = {
      version: 1,
      name,
      root,
      contents: contents.digest,
      entry: trust?.entry?.digest,
      dependencies: [...contents.dependencies],
      granted: trust?.needs.map(({ digest }) => digest) ?? [],
    };
    return { consent, contents, store };
  } catch (error) {
    if (!(error instanceof PackageTooLarge)) throw error;
    throw new Error(
      `${name} is over the limit of ${error.message}, so consent cannot be bound to it. Use its settings.`,
    );
  }
}

export function grant({ consent, contents, store }: Proposal): void {
  if (!existsSync(consent.root) || refreshed(contents).digest !== consent.contents)
    throw changedMeanwhile(consent.name);
  mkdirSync(store, { recursive: true });
  chmodSync(store, 0o700);
  const draft = join(store, `draft-${randomUUID()}`);
  try {
    writeFileSync(draft, storedText(consent), { mode: 0o600, flush: true });
    renameSync(draft, consentFile(store, consent));
  } finally {
    rmSync(draft, { force: true });
  }
}

export function changedMeanwhile(name: string): Error {
  return new Error(`${name} has changed since it was shown to you, so it is not trusted. Review it again.`);
}

/** Forgets the consent to a package of the job's scope, whether it is enabled or not. */
export function forgetPackage(name: string, { scope, env }: Job): void {
  const root = realPathOf(join(scope.enabled, name));
  if (root) rmSync(consentFile(consentFolder(env), { root, name: safePluginName(name) }), { force: true });
}

/**
 * Forgets each consent that could come into force here under this name: that of the `loaded` copies, of shadowed ones
 * in the project, and of those that are disabled or gone. Returns their folders.
 */
export function revoke(name: string, loaded: readonly Plugin[], { scope, env }: Job): string[] {
  const store = consentFolder(env);
  const base = canonical(scope.base);
  const dormant = namesIn(store)
    .flatMap((file) => legibleConsent(join(store, file)) ?? [])
    .filter((consent) => consent.name === name && (isInside(base, consent.root) || !existsSync(consent.root)));
  const roots = [...new Set([...loaded, ...dormant].map(({ root }) => root))].filter((root) =>
    existsSync(consentFile(store, { root, name })),
  );
  for (const root of roots) rmSync(consentFile(store, { root, name }), { force: true });
  return roots;
}

function legibleConsent(file: string): Consent | undefined {
  try {
    return file.endsWith(".json") ? readConsent(file) : undefined;
  } catch (error) {
    if (!(error instanceof DamagedFile)) throw error;
  }
}
