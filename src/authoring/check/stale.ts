import type { Candidate } from "../../catalog/discovery/candidate.ts";
import type { Diagnostic } from "../../generated/catalog.ts";
import { planCopies } from "../build/index.ts";
import { identifyBy, placeOf, portable, sections } from "../formats.ts";
import { planMarketplaces } from "../index/index.ts";
import { isError, neutralLoading } from "../workspace.ts";
import { type Output, Plan } from "../writing/plan.ts";

/** The copies that differ from their originals. A plugin need not have any. */
export function staleCopies(candidate: Candidate): Diagnostic[] {
  const plan = planCopies(candidate);
  const isBuilt = sections("copies").some(({ format }) => plan.wasGenerated(placeOf("manifest", format)));
  if (isBuilt) {
    const stale = plan.outputs.filter(({ state }) => state !== "current");
    return [...plan.findings.diagnostics.filter(isError), ...stale.map((output) => drift(output, "build"))];
  }
  // Files that are kept by hand may differ on purpose, though not in which release of which plugin they are.
  return plan.outputs
    .filter(({ state }) => state === "stale")
    .map((output) => {
      const isOtherRelease = new Set(releasesIn(candidate, output.file)).size > 1;
      const message = "This file was not generated, and differs from what the portable files give.";
      return isOtherRelease ? drift(output, "build") : { ...drift(output, "build"), severity: "warning", message };
    });
}

/** The name and version in the portable manifest, and in the one at `file`. */
function releasesIn(candidate: Candidate, file: string): string[] {
  return candidate.manifests
    .filter(({ format, item }) => item.path === file || format.name === portable().format.name)
    .map((manifest) => {
      const fields = identifyBy(manifest, candidate, neutralLoading(candidate.folder.path))?.owner.manifest?.fields;
      return JSON.stringify([fields?.name, fields?.version]);
    });
}

/** The same for generated marketplaces. One that is kept by hand may leave plugins out on purpose. */
export function staleMarketplaces(root: Candidate): Diagnostic[] {
  const earlier = new Plan(root.folder);
  if (!sections("marketplace").some(({ format }) => earlier.wasGenerated(placeOf("marketplace", format)))) {
    return earlier.findings.diagnostics;
  }
  const { findings, outputs } = planMarketplaces(root);
  const stale = outputs.filter(({ state, wasGenerated }) => state !== "current" && wasGenerated);
  return [...findings.diagnostics.filter(isError), ...stale.map((each) => drift(each, "index"))];
}

function drift({ file, line, state }: Output, command: "build" | "index"): Diagnostic {
  return {
    rule: `${command}/stale`,
    severity: "error",
    file,
    line,
    message: `This generated file is ${state === "missing" ? "missing" : "stale: it differs from what it is made from"}.`,
    remedy: `Run "oc-agent-plugins ${command}" on its ${command === "build" ? "plugin" : "repository"}.`,
  };
}
