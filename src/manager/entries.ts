import { globalScope, projectScopes, type Scope, scopeFlag } from "../catalog/packages/scope.ts";
import { projectFolders } from "../catalog/places.ts";
import { compact } from "../engine/values.ts";
import type { Origin, Pin } from "../generated/packages.ts";
import { didYouMean } from "../report/suggest.ts";
import { command } from "./advice.ts";
import type { Job } from "./caller.ts";
import { type Installed, installedIn } from "./store/shelves.ts";

/** A pin as commands show it. It leaves out the marketplace's entry, which may hold a credential. */
export interface PublicPin extends Partial<Origin> {
  readonly version?: string;
  readonly marketplace?: string;
  readonly fingerprint?: string;
}

export interface PackageEntry extends PublicPin {
  readonly name: string;
  readonly directory: string;
  readonly enabled: boolean;
  readonly managed: boolean;
}

export function publicPin(pin: Pin | undefined): PublicPin {
  const { version, source, ref, subdirectory, commit, fingerprint, listing } = pin ?? {};
  return compact({ version, source, ref, subdirectory, commit, marketplace: listing?.marketplace, fingerprint });
}

export function entryOf({ name, directory, shelf, managed, pin }: Installed): PackageEntry {
  return { name, directory, enabled: shelf === "enabled", managed, ...publicPin(pin) };
}

/** The package of that name, the manager's own before any other. */
export function findInstalled(scope: Scope, name: string): Installed | undefined {
  const namesakes = installedIn(scope, name);
  return namesakes.find(({ managed }) => managed) ?? namesakes[0];
}

export function notInstalled(name: string, { scope, directory, env }: Job): Error {
  const other = [...projectScopes(projectFolders(directory)), globalScope(env)].find(
    (each) => each.enabled !== scope.enabled && findInstalled(each, name),
  );
  const names = installedIn(scope).map((item) => item.name);
  const next = other
    ? wayTo(other, scope)
    : `${didYouMean(name, names)}Run ${command("list", undefined, scope)} to see what is.`;
  return new Error(`"${name}" is not installed in ${scope.enabled}. ${next}`);
}

function wayTo(scope: Scope, from: Scope): string {
  const place = scope.kind === "global" ? "global" : `in ${scope.isDefault ? "this project" : "another folder"}`;
  const typed = from.isDefault ? undefined : `--${from.kind}`;
  if (scope.isDefault) return `It is ${place}: leave out ${typed}.`;
  return `It is ${place}: ${typed ? `replace ${typed} with` : "add"}${scopeFlag(scope)}.`;
}
