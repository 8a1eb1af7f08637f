import { soleCandidate } from "../../catalog/discovery/candidate.ts";
import { type Listed, type Listing, listingOf } from "../../catalog/discovery/marketplaces.ts";
import { impartialLoading } from "../../catalog/loading.ts";
import { safePluginName } from "../../catalog/names.ts";
import { type Identity, identify } from "../../catalog/plugins/identity.ts";
import { mapListing } from "../../catalog/plugins/reading.ts";
import { noFindings } from "../../engine/entry.ts";
import { redact } from "../../report/redact.ts";
import { listedUrl } from "./address.ts";
import type { Fetcher } from "./fetcher.ts";
import { blurbOf, type Offer } from "./offer.ts";
import { type Lister, packageOf } from "./package.ts";
import type { Site } from "./tree.ts";

/** An entry whose files are in another repository. `siblings` are all the entries of its marketplace. */
export function remoteOffer(listed: Listed, siblings: readonly Listed[], lister: Lister, fetcher: Fetcher): Offer {
  const { name, source = "", via = "git", subdirectory, ref, commit } = listed.fields;
  const fields = mapListing(listed.format, listed.source, impartialLoading("."), noFindings())?.fields;
  return {
    blurb: blurbOf(name, fields),
    async obtain() {
      const url = via === "git" ? listedUrl(source) : undefined;
      if (!url) {
        const kind = via === "git" ? `the address ${redact(source)}` : `a source of the kind "${via}"`;
        throw new Error(
          `${lister.name} lists ${name} with ${kind}. Only a folder or an HTTPS, SSH or file Git URL can be installed: fetch it yourself and install its folder.`,
        );
      }
      const site = await fetcher.open({ source: url, subdirectory, ref, commit });
      const identity = pluginAt(site, listingOf(listed, false));
      // Entries that carve up one folder would all take its manifest's name.
      const sharesFolder = siblings.some(
        (other) => other !== listed && other.fields.source === source && other.fields.subdirectory === subdirectory,
      );
      return packageOf(
        fields?.declares && sharesFolder ? { ...identity, name: safePluginName(name) } : identity,
        site,
        fetcher.caller,
        lister,
      );
    },
  };
}

/** The site's folder as exactly one plugin. */
export function pluginAt({ tree, directory, origin }: Site, listing?: Listing): Identity {
  const candidate = soleCandidate(directory, directory, listing, tree.reach);
  const identity = candidate && identify(candidate, impartialLoading(directory));
  if (identity) return identity;
  throw new Error(
    `${[origin.source, origin.subdirectory].filter(Boolean).join(" ")} holds no plugin. Check the source.`,
  );
}
