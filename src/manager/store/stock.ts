import type { Scope } from "../../catalog/packages/scope.ts";
import type { Pin } from "../../generated/packages.ts";
import { foldName } from "../names.ts";
import { lockedPins } from "./lockfile.ts";
import { Shelves } from "./shelves.ts";

/** A scope's folders and lockfile, read once, so that work on each of many packages does not go over all the others. */
export class Stock extends Shelves {
  readonly pins: ReadonlyMap<string, Pin>;
  private readonly lockedNames: ReadonlyMap<string, string>;

  /** Throws if the lockfile is damaged, which must stop a change before it starts. */
  constructor(scope: Scope) {
    super(scope);
    this.pins = lockedPins(scope);
    this.lockedNames = new Map([...this.pins.keys()].map((name) => [foldName(name), name]));
  }

  /** The lockfile's spelling of a name. */
  lockedName(name: string): string | undefined {
    return this.lockedNames.get(foldName(name));
  }
}
