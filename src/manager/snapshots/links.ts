import { copyFileSync, existsSync, statSync, symlinkSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { resolvesInside } from "../../catalog/files/containment.ts";
import { codeOf } from "../advice.ts";

/**
 * Makes a relative link in the folder `root`. Windows lets few users do so, and there a junction or a copy stands in.
 * A junction is absolute, so it aims at `home`, the place that `root` is about to move to.
 */
export function makeLink(target: string, path: string, root: string, home = root): void {
  try {
    symlinkSync(target, path);
  } catch (error) {
    if (codeOf(error) !== "EPERM") throw error;
    const destination = resolve(dirname(path), target);
    if (!existsSync(destination) || !resolvesInside(root, destination)) return;
    if (statSync(destination).isFile()) copyFileSync(destination, path);
    else symlinkSync(join(home, relative(root, destination)), path, "junction");
  }
}
