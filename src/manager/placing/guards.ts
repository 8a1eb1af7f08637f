import { someOf } from "../../report/text.ts";
import { command } from "../advice.ts";
import type { Job } from "../caller.ts";
import { findInstalled, notInstalled } from "../entries.ts";
import { type Edit, editsIn } from "../snapshots/edits.ts";
import type { Package } from "../sources/package.ts";
import { describeProvenance, isSameProvenance, portableOrigin } from "../store/origins.ts";
import type { Installed } from "../store/shelves.ts";
import type { Stock } from "../store/stock.ts";

// The manager never overwrites or removes what it did not write.

export function managedPackage(name: string, job: Job): Installed {
  const installed = findInstalled(job.scope, name);
  if (!installed) throw notInstalled(name, job);
  return refuseUnmanaged(installed);
}

/** The snapshot that a package of this name would replace. */
export function holderOf(name: string, stock: Stock): Installed | undefined {
  return stock.installed(name).map(refuseUnmanaged)[0];
}

export function refuseOtherSource({ name, site, listing }: Package, stock: Stock): void {
  const { scope } = stock;
  const wanted = {
    ...portableOrigin(site.origin, scope),
    listing: listing && { ...listing, origin: portableOrigin(listing.origin, scope) },
  };
  const holder = holderOf(name, stock);
  const heldName = holder?.name ?? stock.lockedName(name) ?? name;
  const held = holder ? holder.pin : stock.pins.get(heldName);
  if (!held || (heldName === name && isSameProvenance(held, wanted))) return;
  throw new Error(
    `Cannot install ${name} from ${describeProvenance(wanted)}: the name is held by ${heldName} from ${describeProvenance(held)}. Run ${command("uninstall", heldName, scope)} first.`,
  );
}

/** Whether the snapshot has edits, which only `force` lets pass. */
export function checkEdits({ name, directory }: Installed, force: boolean | undefined): boolean {
  const edits = editsIn(directory);
  if (edits.length === 0 || force) return edits.length > 0;
  throw new Error(
    `${name} has been edited in ${directory} (${describeEdits(edits)}), so it is left as it is. Add --force to move it to a backup.`,
  );
}

export function describeEdits(edits: readonly Edit[]): string {
  return someOf(
    edits.map(({ path, change }) => `${path} ${change}`),
    3,
  );
}

function refuseUnmanaged(installed: Installed): Installed {
  if (installed.managed) return installed;
  throw new Error(
    `${installed.directory} is unmanaged: oc-agent-plugins did not install it, and will not change it. Move or delete it yourself.`,
  );
}
