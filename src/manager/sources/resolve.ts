import { compact } from "../../engine/values.ts";
import type { Origin } from "../../generated/packages.ts";
import { didYouMean } from "../../report/suggest.ts";
import type { Caller } from "../caller.ts";
import { isSameName } from "../names.ts";
import { addedMarketplaces, currentOrigin, marketplaceNamed } from "../operations/marketplaces.ts";
import { listedPlugins } from "../operations/search.ts";
import { looksRemote, typedSource, unknownSource } from "./address.ts";
import type { Selection } from "./select.ts";

/** A source as a user gives it. */
export interface Request extends Selection {
  readonly source: string;
  readonly ref?: string;
  readonly subdirectory?: string;
}

/** Where to look for what a user asks for, and what to take from there. */
export function resolveRequest(
  request: Request,
  caller: Caller,
): { readonly origin: Origin; readonly selection: Selection } {
  const { source, ref, subdirectory, names = [], all } = request;
  const [, plugin, marketplace] = /^([^@/\\:]+)@([^@/\\:]+)$/.exec(source) ?? [];
  if (plugin === undefined || marketplace === undefined || typedSource(source, caller)) {
    return { origin: typedOrigin(request, caller), selection: request };
  }
  if (ref !== undefined || subdirectory !== undefined || names.length > 0 || all) {
    throw new Error(`The marketplace says where ${plugin} is. Leave out --ref, --subdir, --plugin and --all.`);
  }
  return { origin: currentOrigin(marketplaceNamed(marketplace, caller)), selection: { names: [plugin] } };
}

export function typedOrigin({ source: typed, ref, subdirectory }: Request, caller: Caller): Origin {
  const source = typedSource(typed, caller);
  if (source === undefined) throw unknownSource(typed, looksRemote(typed) ? "" : hintFor(typed, caller));
  return compact({ source, ref, subdirectory });
}

function hintFor(typed: string, caller: Caller): string {
  const plugins = listedPlugins(addedMarketplaces(caller));
  const ids = plugins.filter(({ name }) => isSameName(name, typed)).map(({ id }) => `"${id}"`);
  if (ids.length > 0) return `Did you mean ${ids.join(" or ")}? `;
  return `No folder is there. ${didYouMean(
    typed,
    plugins.map(({ id }) => id),
  )}`;
}
