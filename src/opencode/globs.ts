import picomatch from "picomatch/posix.js";
import { limits } from "../engine/limits.ts";
import { linearTest } from "../engine/regex.ts";

/** Takes a path with forward slashes. */
export type PathMatcher = (path: string) => boolean;

const mostAlternatives = 256;

/**
 * A glob with no slash matches in any folder. Braces and `**` are resolved here and picomatch sees one name at a
 * time, so that most names cost one comparison. Throws on a glob past the limits.
 */
export function compileGlob(glob: string): PathMatcher {
  if (glob.length > limits.globLength) throw new Error(`a glob is longer than ${limits.globLength} characters`);
  // An accent may be stored composed or not, and names the same file.
  const withBraces = glob
    .normalize()
    .replace(/@\(([^()|]*\|[^()]*)\)/g, (_, choices: string) => `{${choices.replaceAll("|", ",")}}`);
  const alternatives = expandBraces(withBraces).map((alternative) => {
    const anchored = /\/./.test(alternative) ? alternative.replace(/^\.\//, "") : `**/${alternative}`;
    return anchored.replace(/\/$/, "/**").split("/").map(compileName);
  });
  return (path) => alternatives.some((names) => matchesNames(names, path.normalize().split("/")));
}

function expandBraces(glob: string): string[] {
  const done: string[] = [];
  const pending = [glob];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const [group] = /\{[^{},]*,[^{}]*\}/.exec(next) ?? [];
    if (group === undefined) done.push(next);
    else for (const choice of group.slice(1, -1).split(",")) pending.push(next.replace(group, () => choice.trim()));
    if (done.length + pending.length > mostAlternatives) {
      throw new Error(`a glob has more than ${mostAlternatives} alternatives`);
    }
  }
  return done;
}

function compileName(name: string): PathMatcher | "**" {
  if (name === "**") return name;
  if (!/[*?[{\\]/.test(name)) return (candidate) => candidate === name;
  // Left alone, these would act as they do in a regular expression.
  const literal = name.replace(/\\.|[()|+]/g, (found) => (found.length > 1 ? found : `\\${found}`));
  const regex = picomatch.makeRe(literal.replace(/\*+/g, "*"), { dot: true, noextglob: true, nonegate: true });
  // Each star multiplies the time that the runtime's faster engine can take.
  const matches = /\*.*\*|[{\\]/.test(name) ? linearTest(regex) : regex.test.bind(regex);
  return (candidate) => candidate === name || matches(candidate);
}

function matchesNames(patterns: readonly (PathMatcher | "**")[], names: readonly string[]): boolean {
  // `reached[n]`: the patterns so far can match the first n names.
  let reached = [true, ...names.map(() => false)];
  for (const pattern of patterns) {
    const before = reached;
    const first = before.indexOf(true);
    if (first < 0) return false;
    reached = before.map((_, n) => (pattern === "**" ? n >= first : !!before[n - 1] && pattern(names[n - 1] ?? "")));
  }
  return reached.at(-1) === true;
}
