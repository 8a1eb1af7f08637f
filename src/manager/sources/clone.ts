import { lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import querystring from "node:querystring";
import { isInside } from "../../catalog/files/containment.ts";
import { isFolderName } from "../../catalog/packages/stored.ts";
import type { Caller } from "../caller.ts";
import { makeLink } from "../snapshots/links.ts";
import { checkSize, tooLarge } from "../snapshots/size.ts";
import { withoutCredentials } from "./address.ts";
import { GitFailure, git, TooMuchOutput } from "./git.ts";
import type { Tree } from "./tree.ts";

interface Blob {
  readonly mode: string;
  readonly size: number;
  readonly path: string;
}

const webPage = /^https?:.*\/(?:tree|blob)\/./;
const modes = { link: "120000", submodule: "160000" } as const;

/** One commit must give the same bytes on every machine, so no setting or filter of the user's has a say in them. */
const exactBytes = ["core.autocrlf=false", "core.eol=lf", `core.attributesFile=${devNull}`, "core.longpaths=true"];
const throwaway = ["fetch.unpackLimit=1", "core.fsync=none"];

/** One commit of a Git repository, fetched into an empty folder and checked out as far as it is needed. */
export class Clone implements Tree {
  readonly root: string;
  commit = "";
  private readonly repository: string;
  private readonly gitlinks = new Set<string>();
  private isWhole = false;

  private constructor(
    private readonly url: string,
    folder: string,
    private readonly caller: Caller,
  ) {
    // A plugin with no manifest is named after its folder.
    const name = querystring.unescape(/([^/:]+?)(?:\/?\.git)?\/*$/.exec(url)?.[1] ?? "");
    this.root = join(folder, "files", isFolderName(name) ? name : "plugin");
    this.repository = join(folder, "git");
  }

  static async fetch(url: string, revision: string, folder: string, caller: Caller): Promise<Clone> {
    const clone = new Clone(url, folder, caller);
    mkdirSync(clone.root, { recursive: true });
    await git(["init", "--quiet", "--bare", "--template=", clone.repository], { cwd: folder }, caller);
    mkdirSync(join(clone.repository, "info"), { recursive: true });
    writeFileSync(join(clone.repository, "info", "attributes"), "* -filter\n");
    try {
      const fetched = await clone.download(revision);
      clone.commit = (await clone.git(["rev-parse", "--verify", `${fetched}^{commit}`])).trim();
    } catch (error) {
      if (!(error instanceof GitFailure)) throw error;
      const [what, check] = revision === "HEAD" ? ["", "the address"] : [`${revision} from `, "the address, the ref"];
      const next = webPage.test(url)
        ? "If this is a page of a repository, give the repository's own address, with --ref and --subdir."
        : `Check ${check} and that "git clone" works for it.`;
      throw new Error(`Could not fetch ${what}${withoutCredentials(url)}. Git said: ${error.message} ${next}`);
    } finally {
      caller.terminal?.progress("");
    }
    return clone;
  }

  async provide(subdirectory?: string): Promise<void> {
    if (this.isWhole) return;
    const blobs = await this.list(subdirectory);
    const links = blobs.filter(({ mode }) => mode === modes.link);
    // A link may lead anywhere in the repository, and an absent folder may lie beyond one.
    if (subdirectory && (links.length > 0 || blobs.length === 0)) return this.provide();

    checkSize(
      blobs.length,
      blobs.reduce((sum, { size }) => sum + size, 0),
    );
    if (blobs.length > 0)
      await this.git([`--work-tree=${this.root}`, "checkout", "--quiet", this.commit, "--", subdirectory ?? "."]);
    for (const { mode, path } of blobs) if (mode === modes.submodule) this.gitlinks.add(path);
    restoreLinks(
      links.map(({ path }) => path),
      this.root,
    );
    this.isWhole = !subdirectory;
  }

  readonly reach = (path: string): boolean => isInside(this.root, path);

  submodules(): string[] {
    return [...this.gitlinks];
  }

  /** Returns a name for what was fetched. */
  private async download(revision: string): Promise<string> {
    try {
      await this.fetch("--depth=1", "origin", revision);
      return "FETCH_HEAD";
    } catch (error) {
      // Not every server sends a commit by its hash or a part of history, and none knows an abbreviated hash.
      const isHash = /^[\da-f]{7,40}$/i.test(revision);
      const refusal = isHash ? /shallow|not our ref|unadvertised|find remote ref/ : /support shallow/;
      if (!(error instanceof GitFailure && refusal.test(error.message))) throw error;
      await this.fetch("origin", isHash ? "+refs/*:refs/fetched/*" : revision);
      return isHash ? revision : "FETCH_HEAD";
    }
  }

  private async fetch(...args: readonly string[]): Promise<void> {
    const { terminal } = this.caller;
    const show = (state: string): void => terminal?.progress(`Fetching ${withoutCredentials(this.url)}  ${state}`);
    show("");
    const flags = [terminal ? "--progress" : "--quiet", "--no-tags", "--no-recurse-submodules"];
    // As a remote's, the URL also brings in the parts of the user's config that depend on it.
    const config = [...throwaway, `remote.origin.url=${this.url}`];
    await git(
      [`--git-dir=${this.repository}`, "fetch", ...flags, ...args],
      { cwd: this.root, config, onProgress: show },
      this.caller,
    );
  }

  private async list(subdirectory: string | undefined): Promise<Blob[]> {
    const listing = await this.git(["ls-tree", "-rlz", this.commit, "--", subdirectory ?? "."]).catch((error) => {
      throw error instanceof TooMuchOutput ? tooLarge("files") : error;
    });
    return Array.from(listing.matchAll(/(\d+) \w+ \w+ +(\S+)\t([^\0]+)\0/g), ([, mode = "", size, path = ""]) => ({
      mode,
      size: Number(size) || 0,
      path: join(this.root, path),
    }));
  }

  private git(args: readonly string[]): Promise<string> {
    const config = [...exactBytes, ...throwaway];
    return git([`--git-dir=${this.repository}`, ...args], { cwd: this.root, config }, this.caller);
  }
}

/** Where Git makes no links, as on most of Windows, it writes each one's target into a plain file. */
function restoreLinks(paths: readonly string[], root: string): void {
  // All are read before any is made, so that none is read through another.
  const written = paths
    .filter((path) => lstatSync(path, { throwIfNoEntry: false })?.isFile())
    .map((path) => ({ path, target: readFileSync(path, "utf8") }));
  for (const { path, target } of written) {
    rmSync(path);
    makeLink(target, path, root);
  }
}
