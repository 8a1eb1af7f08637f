import { isAbsolute, relative } from "node:path";
import { canonical, isInside, realPathOf } from "../../catalog/files/containment.ts";
import { withSlashes } from "../../catalog/files/slashes.ts";
import { resolveUserPath } from "../../catalog/places.ts";
import { matchesCommand } from "../../prompt/render.ts";
import type { Adapter } from "../adapter.ts";
import { compileGlob, type PathMatcher } from "../globs.ts";
import type { Scope } from "./limit.ts";

export type Places = Pick<Adapter, "directory" | "project" | "view">;

/** A link cannot lead out of an allowed folder or into a denied one. */
export function allowsPath({ only, except }: Scope, written: string, places: Places): boolean {
  const path = resolveUserPath(written, places.directory, process.env);
  const real = realPathOf(path);
  if (real === undefined) return false;
  const isDenied = denier(except, places);
  return !isDenied(path) && !isDenied(real) && (!only || only.some((glob) => pathMatcher(glob, places, String)(real)));
}

export function denier(globs: readonly string[], places: Places): PathMatcher {
  const matchers = globs.map((glob) => pathMatcher(glob, places, foldCase));
  return (path) => matchers.some((matches) => matches(path));
}

/** Where file names ignore case, another spelling is the same file. */
function foldCase(text: string): string {
  return process.platform === "linux" ? text : text.toLowerCase();
}

/** On Windows a rule spells `C:\x` as `/c/x`, and one that starts with `**` is on any drive or share. */
function withDrive(glob: string): string {
  if (process.platform !== "win32") return glob;
  const [start, drive] = /^\/([a-z]):?(?=\/|$)/i.exec(glob) ?? [];
  return start && drive ? `${drive.toUpperCase()}:${glob.slice(start.length)}` : glob.replace(/^\/(?=\*\*)/, "");
}

/** `//x` is absolute, `~/x` is in the home folder, and `/x` starts from the project's root. */
function pathMatcher(glob: string, { directory, project, view }: Places, fold: (text: string) => string): PathMatcher {
  // As in an ignore file, a folder stands for all that is in it.
  const whole = (pattern: string): PathMatcher => {
    const forms = [pattern, `${pattern.includes("/") ? pattern : `**/${pattern}`}/**`].map(fold).map(compileGlob);
    return (path) => forms.some((matches) => matches(fold(withSlashes(path))));
  };
  const from = (bases: string[], pattern: string): PathMatcher => {
    const matches = whole(pattern);
    const folders = [...new Set(bases.flatMap((base) => [base, canonical(base)]))];
    return (path) => folders.some((folder) => isInside(folder, path) && matches(relative(folder, path)));
  };

  if (glob.startsWith("//")) return whole(withDrive(glob.slice(1)));
  if (glob.startsWith("~/")) return from([view.home], `.${glob.slice(1)}`);
  if (!isAbsolute(glob)) return from([directory, project], glob);
  // An expanded variable also gives a single leading slash.
  const readings = [from([project], `.${glob}`), whole(withSlashes(glob))];
  return (path) => readings.some((matches) => matches(path));
}

export function allowsAddress(scope: Scope, url: string): boolean {
  const host = URL.canParse(url) ? new URL(url).hostname.replace(/\.$/, "") : undefined;
  return host !== undefined && allows(scope, (pattern) => matchesCommand(pattern.toLowerCase(), host));
}

/** A plugin names its own skills and agents without its prefix. */
export function allowsId(scope: Scope, id: string, owner: string): boolean {
  const prefix = owner.slice(0, owner.indexOf(":") + 1);
  return allows(scope, (pattern) => matchesCommand(pattern, id) || matchesCommand(prefix + pattern, id));
}

function allows({ only, except }: Scope, matches: (pattern: string) => boolean): boolean {
  return !except.some(matches) && (!only || only.some(matches));
}
