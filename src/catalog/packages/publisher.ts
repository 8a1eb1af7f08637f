import type { Pin } from "../../generated/packages.ts";

/** Who decides what a package is: its marketplace, else its source. An update never changes it. */
export function publisherOf({ source, listing }: Pick<Pin, "source" | "listing">): string {
  return plainSource(listing?.origin.source ?? source);
}

/** One spelling for the ways to write an address. */
export function plainSource(source: string): string {
  return source.includes(":") ? source.replace(/\/$/, "").replace(/\/?\.git$/, "") : source;
}
