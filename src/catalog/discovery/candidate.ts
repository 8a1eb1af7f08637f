import { basename } from "node:path";
import type { Format } from "../../engine/mapping.ts";
import { Folder, type Reach } from "../files/folder.ts";
import type { Installation } from "../installed/installation.ts";
import { type ManifestFile, manifestsIn } from "./manifests.ts";
import type { Listing } from "./marketplaces.ts";

/** A folder that may be a plugin, with the way that led to it. */
export interface Candidate {
  readonly folder: Folder;
  /** Its name as the user sees it, which for a link is the link's. */
  readonly folderName: string;
  readonly origin: string;
  readonly manifests: readonly ManifestFile[];
  readonly listing?: Listing;
  /** A marketplace's own root that no entry lists: a plugin only if it has components. */
  readonly isUnlistedRoot?: boolean;
  /** The name that was settled when it was installed. */
  readonly name?: string;
  /** Its installer has switched it off, whatever the settings say. */
  readonly isDisabled?: boolean;
  /** Another tool installed it. */
  readonly installation?: Installation;
  /** Stands for its location where its folder does not tell which plugin it is. Nothing need be there. */
  readonly lastingPath?: string;
}

/** The format of the marketplace that lists it, where the manifest itself leaves the format open. */
export function vouchedFormat({ manifests, listing }: Candidate): Format | undefined {
  return manifests.find(({ format, isLastResort }) => isLastResort && format === listing?.format)?.format;
}

/** A folder as exactly one plugin, even if it holds a marketplace. Nothing comes of a path that is no folder. */
export function soleCandidate(path: string, origin: string, listing?: Listing, reach?: Reach): Candidate | undefined {
  const folder = Folder.open(path, reach);
  return folder && { folder, folderName: basename(path), origin, manifests: manifestsIn(folder), listing };
}
