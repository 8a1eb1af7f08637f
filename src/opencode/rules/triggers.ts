import type { Plugin } from "@opencode/plugin";
import { messageOf } from "../../engine/errors.ts";
import type { Rule } from "../../generated/catalog.ts";
import type { Findings, Owned } from "../findings.ts";
import { compileGlob, type PathMatcher } from "../globs.ts";
import { isBefore22 } from "../host/version.ts";

/** A rule that a file can switch on. */
export interface Trigger {
  readonly rule: Owned<Rule>;
  readonly matches: PathMatcher;
}

export function triggerOf(rule: Owned<Rule>, host: Plugin.Context["app"], findings: Findings): Trigger | undefined {
  const { always, globs = [] } = rule;
  if (always || globs.length === 0) return undefined;
  if (isBefore22(host)) return reportInert(rule, findings, "OpenCode is older than 2.2", "Update OpenCode.");
  try {
    const wanted = globs.filter((glob) => !glob.startsWith("!")).map(fromProject);
    const excepted = globs.filter((glob) => glob.startsWith("!")).map((glob) => fromProject(glob.slice(1)));
    return { rule, matches: (path) => wanted.some((test) => test(path)) && !excepted.some((test) => test(path)) };
  } catch (error) {
    return reportInert(rule, findings, messageOf(error), "Write the glob as several simpler ones.");
  }
}

function fromProject(glob: string): PathMatcher {
  return compileGlob(glob.replace(/^\//, "./"));
}

function reportInert(rule: Owned<Rule>, findings: Findings, reason: string, remedy: string): undefined {
  const message = `No file switches this rule on, since ${reason}. It can still be loaded as a skill.`;
  findings.add({ rule: "opencode/rule-globs", severity: "warning", message, remedy, cost: "lost" }, rule);
}
