import { isAbsolute } from "node:path";
import { isInside, realPathOf } from "../../catalog/files/containment.ts";
import { resolveUserPath } from "../../catalog/places.ts";
import { matchesCommand } from "../../prompt/render.ts";
import type { Adapter } from "../adapter.ts";
import { compileGlob } from "../globs.ts";
import { relativeWithSlashes, withSlashes } from "../paths.ts";
import type { Scope } from "./limit.ts";

type Places = Pick<Adapter, "directory" | "project" | "view">;

/** A link cannot lead out of an allowed folder or into a denied one. */
export function allowsPath({ only, except }: Scope, written: string, places: Places): boolean {
  const path = resolveUserPath(written, places.directory, process.env);
  const real = realPathOf(path);
  if (real === undefined) return false;
  // Where file names ignore case, another spelling is the same file.
  const denies = (glob: string): boolean => [path, real].some((file) => matchesPath(glob, file, places, foldCase));
  return !except.some(denies) && (!only || only.some((glob) => matchesPath(glob, real, places, String)));
}

function foldCase(text: string): string {
  return process.platform === "linux" ? text : text.toLowerCase();
}

/** `//x` is absolute, `~/x` is in the home folder, and `/x` starts from the project's root. */
function matchesPath(
  glob: string,
  path: string,
  { directory, project, view }: Places,
  fold: (text: string) => string,
): boolean {
  // As in an ignore file, a folder stands for all that is in it.
  const test = (pattern: string, candidate: string): boolean =>
    [pattern, `${pattern.includes("/") ? pattern : `**/${pattern}`}/**`].some((own) =>
      compileGlob(fold(own))(fold(candidate)),
    );
  const from = (base: string, pattern: string): boolean =>
    [base, realPathOf(base) ?? base].some(
      (folder) => isInside(folder, path) && test(pattern, relativeWithSlashes(folder, path)),
    );

  if (glob.startsWith("//")) return test(glob.slice(1), withSlashes(path));
  if (glob.startsWith("~/")) return from(view.home, `.${glob.slice(1)}`);
  // An expanded variable also gives a single leading slash.
  if (isAbsolute(glob)) return from(project, `.${glob}`) || test(withSlashes(glob), withSlashes(path));
  return from(directory, glob) || from(project, glob);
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
