import { isAbsolute, resolve } from "node:path";
import { isInside, realPathOf } from "../../catalog/files/containment.ts";
import { relativeWithSlashes } from "../../catalog/files/slashes.ts";
import { plainSource, publisherOf } from "../../catalog/packages/publisher.ts";
import type { Scope } from "../../catalog/packages/scope.ts";
import type { Origin, Pin } from "../../generated/packages.ts";
import { looksRemote } from "../sources/address.ts";

/** A folder in the project is stored relative to it, so that it is the same in every checkout. */
export function portableOrigin(origin: Origin, { base }: Scope): Origin {
  if (!isAbsolute(origin.source)) return origin;
  const [project = base, folder = origin.source] = [realPathOf(base), realPathOf(origin.source)];
  return isInside(project, folder) ? { ...origin, source: `./${relativeWithSlashes(project, folder)}` } : origin;
}

export function usableOrigin({ source, ref, subdirectory, commit }: Origin, { base }: Scope): Origin {
  return { source: looksRemote(source) ? source : resolve(base, source), ref, subdirectory, commit };
}

type Provenance = Pick<Pin, keyof Origin | "listing">;

/** Whether two packages are versions of one: from one folder, or from one entry whose files may have moved. */
export function isSameProvenance(a: Provenance, b: Provenance): boolean {
  const isSameEntry = a.listing !== undefined && a.listing.name === b.listing?.name;
  return publisherOf(a) === publisherOf(b) && (isSameEntry || isSamePlace(a, b));
}

export function isSamePlace(a: Origin, b: Origin): boolean {
  return plainSource(a.source) === plainSource(b.source) && a.subdirectory === b.subdirectory;
}

export function describeOrigin({ source, subdirectory, ref }: Origin): string {
  const details = [subdirectory, ref && `ref ${ref}`].filter(Boolean).join(", ");
  return details ? `${source} (${details})` : source;
}

export function describeProvenance(provenance: Provenance): string {
  const { listing } = provenance;
  const isElsewhere = listing && listing.origin.source !== provenance.source;
  return describeOrigin(provenance) + (isElsewhere ? `, listed by ${listing.marketplace}` : "");
}
