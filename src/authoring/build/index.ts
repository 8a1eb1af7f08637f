import type { Candidate } from "../../catalog/discovery/candidate.ts";
import { companionOf } from "../../catalog/plugins/identity.ts";
import { readServers } from "../../catalog/servers/index.ts";
import { noFindings, refuse } from "../../engine/entry.ts";
import { hostOf, identifyBy, placeOf, portable, sections } from "../formats.ts";
import { objectionsTo, toDiagnostic } from "../host-rules.ts";
import { isError, neutralLoading, readerOf } from "../workspace.ts";
import { merge } from "../writing/merge.ts";
import { Plan } from "../writing/plan.ts";
import { copyServers } from "./servers.ts";

/** The copies of a portable plugin's manifest and servers, for the hosts that do not read the originals. */
export function planCopies(candidate: Candidate): Plan {
  const { folder, manifests } = candidate;
  const plan = new Plan(folder);
  const { findings } = plan;
  const loading = neutralLoading(folder.path);
  const { format: source } = portable();
  const file = manifests.find(({ format }) => format.name === source.name);
  const identity = file && identifyBy(file, candidate, loading);
  if (!identity) {
    const name = placeOf("manifest", source);
    const position = folder.find(name) ? { file: folder.find(name)?.path, line: 1 } : { file: folder.path };
    const message = `There is no ${source.title} manifest to make copies from.`;
    const remedy = `Name a folder whose ${name} has that standard's \`$schema\`. "oc-agent-plugins init" starts one.`;
    return refuse(findings, "build/no-source", position, message, remedy) ?? plan;
  }

  const original = identity.owner.manifest?.source;
  const reader = readerOf(identity, loading);
  if (original) readServers(reader, new Map(), new Map());
  findings.diagnostics.push(...identity.findings.diagnostics.filter(isError));
  if (!original || identity.findings.diagnostics.some(isError)) return plan;

  const companion = companionOf({ ...identity, candidate, findings: noFindings() }, loading)?.format;
  for (const copies of sections("copies")) {
    const { format, manifest, server } = copies;
    if (companion && companion.priority > format.priority) {
      findings.diagnostics.push({
        rule: "build/companion",
        severity: "warning",
        file: original.file,
        line: 1,
        message: `With this copy, OpenCode reads what the standard lacks as ${format.title} would, and no longer as ${companion.title} would.`,
        remedy: `Put commands, agents and hooks where ${format.title} looks for them too, or do without the copy.`,
      });
    }
    plan.revise(placeOf("manifest", format), ({ value, generated }) => {
      const merged = merge(value, manifest, original.value, generated);
      // The copy is faithful, so what its host dislikes is for the author to change in the original.
      const objections = objectionsTo({ ...original, value: merged.value }, "manifest", hostOf(format));
      for (const objection of objections.filter(({ line }) => line !== original.line([]))) {
        findings.diagnostics.push({ ...toDiagnostic(objection), severity: "warning" });
      }
      return merged;
    });
    if (!server) continue;
    const path = placeOf("mcp", format);
    const hasOriginal = folder.find(placeOf("mcp", source)) !== undefined;
    // A format that reads the portable file itself needs no copy, and must not write over it.
    if (path === placeOf("mcp", source) || !(hasOriginal || (plan.wasGenerated(path) && folder.find(path)))) continue;
    plan.revise(path, (existing) => copyServers(reader, existing, { ...copies, server }, findings));
  }
  return plan;
}
