import type { Candidate } from "../../catalog/discovery/candidate.ts";
import { refuse } from "../../engine/entry.ts";
import { looseEntry, project } from "../../engine/projection.ts";
import { hostOf, placeOf, portable, sections } from "../formats.ts";
import { objectionsTo, toDiagnostic } from "../host-rules.ts";
import { pluginsIn } from "../repository.ts";
import { Plan } from "../writing/plan.ts";
import { listPlugins } from "./entries.ts";
import { offersTo } from "./offers.ts";
import { publisherOf } from "./publisher.ts";

/** Each host's marketplace file for a repository. */
export function planMarketplaces(root: Candidate): Plan {
  const { folder } = root;
  const plan = new Plan(folder);
  const { findings } = plan;
  const templates = sections("marketplace").map((each) => ({ ...each, path: placeOf("marketplace", each.format) }));
  const plugins = pluginsIn(root);
  if (plugins.length === 0 && !templates.some(({ path }) => folder.find(path))) {
    const message = "There is no plugin to list in this folder, or within three levels beneath it.";
    const remedy = `Give each plugin a ${placeOf("manifest", portable().format)}. "oc-agent-plugins init" writes one.`;
    return refuse(findings, "index/no-plugin", { file: folder.path }, message, remedy) ?? plan;
  }

  const settledName = templates.map(({ path }) => plan.read(path)?.value.name).find(Boolean);
  const publisher = looseEntry(publisherOf(root, settledName, findings));
  for (const template of templates) {
    const { format, header, path } = template;
    plan.revise(path, (existing) => {
      // A marketplace's name is in its users' settings, so what a file's header has is never changed.
      const document = { ...existing, value: { ...project(header, publisher), ...existing.value } };
      for (const objection of objectionsTo(document, "marketplace", hostOf(format))) {
        findings.diagnostics.push({ ...toDiagnostic(objection), severity: "warning" });
      }
      return listPlugins(offersTo(format, plugins, findings), document, template, folder, findings);
    });
  }
  return plan;
}
