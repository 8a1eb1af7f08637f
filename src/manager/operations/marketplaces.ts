import { rmSync } from "node:fs";
import { join } from "node:path";
import { isFolderName, readStored } from "../../catalog/packages/stored.ts";
import { hostDataDirectory } from "../../catalog/places.ts";
import type { Marketplace, Origin } from "../../generated/packages.ts";
import { didYouMean } from "../../report/suggest.ts";
import { command } from "../advice.ts";
import type { Caller } from "../caller.ts";
import { foldName } from "../names.ts";
import type { Offering } from "../sources/offering.ts";
import { describeOrigin, isSamePlace } from "../store/origins.ts";
import { makeFolder, namesIn, removeIfEmpty, replaceFile, storedText } from "../store/write.ts";

// Added marketplaces are the user's, whatever the scope. Each is one file, so changing one needs no lock.

export function addedMarketplaces(caller: Caller): Marketplace[] {
  const files = namesIn(storeOf(caller)).filter((name) => name.endsWith(".json"));
  return files.flatMap((file) => findMarketplace(file.slice(0, -".json".length), caller) ?? []);
}

function findMarketplace(name: string, caller: Caller): Marketplace | undefined {
  const remedy = "Delete this file and add the marketplace again.";
  return isFolderName(name) ? readStored("Marketplace", fileOf(name, caller), remedy)?.value : undefined;
}

export function marketplaceNamed(name: string, caller: Caller): Marketplace {
  const marketplace = findMarketplace(name, caller);
  if (marketplace) return marketplace;
  const names = addedMarketplaces(caller).map((added) => added.name);
  throw new Error(
    `No marketplace named "${name}" has been added. ${didYouMean(name, names)}Add one with ${command("marketplace add <source>")}.`,
  );
}

/** Its index serves searches alone: an install reads the marketplace as it is now. */
export function currentOrigin({ origin }: Marketplace): Origin {
  return { ...origin, commit: undefined };
}

/** Stores a marketplace with its index. An update keeps the `knownAs` name, by which the user installs. */
export function saveMarketplace(
  { site, marketplace, offers, faults }: Offering,
  caller: Caller,
  knownAs?: string,
): Marketplace {
  const { origin } = site;
  if (marketplace === undefined) {
    throw new Error(
      `${describeOrigin(origin)} has no marketplace.json. If it is a plugin, run ${command("install", origin.source)}.`,
    );
  }
  if (offers.length === 0 && faults.length > 0)
    throw new Error(`${describeOrigin(origin)} lists no plugin. ${faults[0]}`);
  const name = knownAs ?? marketplace.normalize();
  if (!isFolderName(name) || name.includes("@"))
    throw new Error(`"${name}" cannot be a marketplace's name. Ask its author to rename it.`);
  const holder = findMarketplace(name, caller);
  if (holder && !isSamePlace(holder.origin, origin)) {
    throw new Error(
      `Cannot add ${describeOrigin(origin)}: the name ${name} is held by ${describeOrigin(holder.origin)}. Run ${command("marketplace remove", name)} first.`,
    );
  }
  const saved: Marketplace = { version: 1, name, origin, plugins: offers.map(({ blurb }) => blurb) };
  makeFolder(storeOf(caller));
  replaceFile(fileOf(name, caller), storedText(saved), storeOf(caller));
  return saved;
}

export function removeMarketplace(name: string, caller: Caller): Marketplace {
  const marketplace = marketplaceNamed(name, caller);
  rmSync(fileOf(name, caller));
  removeIfEmpty(storeOf(caller));
  return marketplace;
}

function storeOf({ env }: Caller): string {
  return join(hostDataDirectory(env), "agent-plugins-marketplaces");
}

function fileOf(name: string, caller: Caller): string {
  return join(storeOf(caller), `${foldName(name)}.json`);
}
