import { didYouMean } from "../../report/suggest.ts";
import { count } from "../../report/text.ts";
import type { Terminal } from "../caller.ts";
import { isSameName } from "../names.ts";
import type { Offer } from "./offer.ts";
import type { Offering } from "./offering.ts";

export interface Selection {
  readonly names?: readonly string[];
  readonly all?: boolean;
}

/** The offers that the user wants. With several and no word on which, a terminal asks. */
export async function selectOffers(
  offering: Offering,
  { names = [], all }: Selection,
  terminal?: Terminal,
): Promise<Offer[]> {
  if (names.length > 0) return [...new Set(names.map((name) => offerNamed(offering, name)))];
  const offers = offering.offers.filter(({ isRepeat }) => !isRepeat);
  const { source } = offering.site.origin;
  if (offers.length === 0) {
    const hint = "A plugin has a manifest or skills. If it lies in a subfolder, name that with --subdir.";
    throw new Error(`${source} holds no plugin. ${offering.faults[0] ?? hint}`);
  }
  if (all || offers.length === 1) return offers;

  const holding = `${source} holds ${count(offers.length, "plugin")}`;
  const blurbs = offers.map(({ blurb }) => blurb);
  if (!terminal) {
    throw new Error(
      `${holding}: ${blurbs.map(({ name }) => name).join(", ")}. Choose with --plugin NAME, or take all with --all.`,
    );
  }
  const picked = await terminal.pick(`${holding}. Which do you want?`, blurbs);
  if (picked.length === 0) throw new Error("No plugin was chosen, so nothing was installed.");
  return offers.filter(({ blurb }) => picked.includes(blurb.name));
}

export function findOffer({ offers }: Offering, name: string): Offer | undefined {
  return (
    offers.find(({ blurb }) => blurb.name === name) ??
    offers.find(({ ownName }) => ownName === name) ??
    offers.find(({ blurb }) => isSameName(blurb.name, name))
  );
}

export function offerNamed(offering: Offering, name: string): Offer {
  const offer = findOffer(offering, name);
  if (offer) return offer;
  const { marketplace, site, offers, faults } = offering;
  const names = offers.map(({ blurb }) => blurb.name);
  const fault = faults.find((text) => text.includes(` ${name} `)) ?? faults[0];
  const others = didYouMean(name, names) || (names.length > 0 ? `It has: ${names.join(", ")}. ` : "");
  throw new Error(`${marketplace ?? site.origin.source} has no plugin "${name}". ${others}${fault ?? ""}`.trim());
}
