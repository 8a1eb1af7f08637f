import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isInside, realPathOf } from "../../catalog/files/containment.ts";
import { relativeWithSlashes } from "../../catalog/files/slashes.ts";
import { compact } from "../../engine/values.ts";
import type { Origin } from "../../generated/packages.ts";
import type { Caller } from "../caller.ts";
import { checkRef, checkSource, checkSubdirectory, isFolder, withoutCredentials } from "./address.ts";
import { Clone } from "./clone.ts";
import { localTree } from "./local-tree.ts";
import type { Site, Tree } from "./tree.ts";

/** Opens sources for one command. Each revision of a repository is fetched once, however many packages it holds. */
export class Fetcher {
  private readonly clones = new Map<string, Promise<Clone>>();
  private scratch: string | undefined;

  private constructor(readonly caller: Caller) {}

  static async use<Result>(caller: Caller, work: (fetcher: Fetcher) => Promise<Result>): Promise<Result> {
    const fetcher = new Fetcher(caller);
    try {
      return await work(fetcher);
    } finally {
      if (fetcher.scratch) rmSync(fetcher.scratch, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  /** The folder that an origin names: at its commit if it has one, else where its ref is now. */
  async open(origin: Origin): Promise<Site> {
    const source = withoutCredentials(origin.source);
    const subdirectory = checkSubdirectory(origin.subdirectory);
    const tree = await this.treeOf(origin);
    await tree.provide(subdirectory);

    const directory = realPathOf(join(tree.root, subdirectory ?? ""));
    if (!directory || !isInside(tree.root, directory) || !isFolder(directory)) {
      throw new Error(`${source} holds no folder "${subdirectory}". Check the subdirectory.`);
    }
    return { tree, directory, origin: compact({ source, ref: origin.ref, subdirectory, commit: tree.commit }) };
  }

  /** A new folder that lasts until the command ends. */
  scratchFolder(): string {
    this.scratch ??= realpathSync.native(mkdtempSync(join(tmpdir(), "oc-agent-plugins-")));
    return mkdtempSync(join(this.scratch, "work-"));
  }

  private async treeOf({ source, ref, commit }: Origin): Promise<Tree> {
    if (checkSource(source) === "folder") {
      if (!isFolder(source))
        throw new Error(`The folder ${source} is not there. Bring it back, or install from elsewhere.`);
      if (ref !== undefined) throw new Error("A ref needs a Git source. For a local repository, give its file:// URL.");
      return localTree(source, this.caller);
    }
    const revision = checkRef(commit ?? ref ?? "HEAD");
    const key = `${revision} ${withoutCredentials(source)}`;
    const clone = this.clones.get(key) ?? Clone.fetch(source, revision, this.scratchFolder(), this.caller);
    this.clones.set(key, clone);
    return clone;
  }
}

/** Another folder of the same tree, by its real path. */
export function siteAt({ tree, origin }: Site, directory: string): Site {
  const subdirectory = relativeWithSlashes(tree.root, directory) || undefined;
  return { tree, directory, origin: compact({ ...origin, subdirectory }) };
}
