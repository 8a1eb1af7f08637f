import { existsSync } from "node:fs";
import { join } from "node:path";
import { entryAt, type Findings } from "../../engine/entry.ts";
import { formats } from "../../generated/formats.ts";
import type { Receipt } from "../../generated/packages.ts";
import { Folder } from "../files/folder.ts";
import { readLockfile } from "../packages/lockfile.ts";
import { publisherOf } from "../packages/publisher.ts";
import { readReceipt } from "../packages/receipt.ts";
import { type Scope, scopeFlag } from "../packages/scope.ts";
import { reportingDamage, type Stored } from "../packages/stored.ts";
import { type Candidate, soleCandidate } from "./candidate.ts";
import type { Listing } from "./marketplaces.ts";

// What the package manager has installed, as discovery sees it.

/** A snapshot is the one plugin that its receipt describes. */
export function snapshotCandidates(place: Candidate, findings: Findings): Candidate[] {
  const receipt = reportingDamage(findings, () => readReceipt(place.folder.path));
  if (!receipt) return [];
  // Data outlives an uninstall, and a namesake that later takes the folder must not inherit it.
  const lastingPath = `${place.folder.path}\0${publisherOf(receipt.value.pin)}`;
  return [{ ...place, name: receipt.value.name, listing: listingOf(receipt), lastingPath }];
}

/** They load nothing, but hold their names, so that no other copy takes over from one that the user switched off. */
export function disabledSnapshots({ disabled }: Scope, findings: Findings): Candidate[] {
  return [...(Folder.open(disabled)?.children() ?? [])].flatMap((item) => {
    const place = item.type === "directory" ? soleCandidate(item.path, disabled) : undefined;
    return place ? snapshotCandidates({ ...place, isDisabled: true }, findings) : [];
  });
}

export function reportMissingPackages(scope: Scope, findings: Findings): void {
  const lockfile = reportingDamage(findings, () => readLockfile(scope));
  for (const [name, { disabled }] of Object.entries(lockfile?.value.packages ?? {})) {
    if (disabled || existsSync(join(scope.enabled, name)) || existsSync(join(scope.disabled, name))) continue;
    findings.diagnostics.push({
      rule: "packages/missing",
      severity: "warning",
      plugin: name,
      file: scope.lockfile,
      line: lockfile?.line(["packages", name]),
      message: "The lockfile pins this package, and it is not installed.",
      remedy: `Run "oc-agent-plugins install${scopeFlag(scope)}", or "/agent-plugins-manage install${scopeFlag(scope)}" in OpenCode.`,
      cost: "held",
    });
  }
}

function listingOf(receipt: Stored<Receipt>): Listing | undefined {
  const { listing } = receipt.value.pin;
  const format = formats.find(({ name }) => name === listing?.format);
  if (!listing || !format) return undefined;
  const entry = entryAt(receipt, ["pin", "listing", "entry"], listing.entry ?? {});
  return { name: listing.name, format, entry, isMarketplaceRoot: listing.isMarketplaceRoot ?? false };
}
