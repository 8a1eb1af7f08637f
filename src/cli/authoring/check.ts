import type { Verdict } from "../../authoring/check/hosts.ts";
import { type Checked, type Checkup, checkFolder } from "../../authoring/check/index.ts";
import { isError, openFolder } from "../../authoring/workspace.ts";
import { readSettings } from "../../catalog/settings.ts";
import { noFindings } from "../../engine/entry.ts";
import type { Caller } from "../../manager/caller.ts";
import { count, groupBy, paragraphs, printable } from "../../report/text.ts";
import { labelled, paint, place, shortPath, type Tone, type View } from "../../report/view.ts";
import type { Input, Outcome } from "../command.ts";
import { describeEach, folderOf } from "./shared.ts";

const looks: Record<Verdict["loads"], readonly [words: string, tone: Tone]> = {
  yes: ["loads", "good"],
  partly: ["loads in part", "caution"],
  no: ["does not load", "bad"],
};

export function check(input: Input, caller: Caller): Outcome {
  const root = openFolder(folderOf(input, caller));
  const findings = noFindings();
  const settings = readSettings(caller.options, caller.directory, caller.env, findings);
  const { plugins, diagnostics: found } = checkFolder(root, settings?.policy);
  const checkup = { plugins, diagnostics: [...findings.diagnostics, ...found] };
  return { data: checkup, render: (view) => report(checkup, view), foundFault: checkup.diagnostics.some(isError) };
}

function report({ plugins, diagnostics }: Checkup, view: View): string {
  const errors = diagnostics.filter(isError).length;
  const totals = `${count(errors, "error")}, ${count(diagnostics.length - errors, "warning")}.`;
  return paragraphs(
    plugins.map((plugin) => describePlugin(plugin, view)).join("\n\n"),
    describeEach(diagnostics, view),
    diagnostics.length > 0 ? paint(view, errors > 0 ? "bad" : "caution", totals) : paint(view, "good", "No problems."),
  );
}

function describePlugin({ name, root, hosts }: Checked, view: View): string {
  const column = Math.max(...hosts.map(({ host }) => host.length));
  const rows = hosts.flatMap(({ host, loads, manifest, reasons }) => {
    const [words, tone] = looks[loads];
    const by = manifest && loads !== "no" ? `by ${shortPath({ ...view, directory: root }, manifest)}` : "";
    const causes = [...groupBy(reasons, ({ message }) => message).values()].map(([first, ...others]) => {
      const more = others.length > 0 ? ` and ${others.length} more` : "";
      const where = first.file && `(${place(view, first.file, first.line)}${more})`;
      const text = printable([first.message, where, first.remedy].filter(Boolean).join(" "));
      return labelled(view, " ".repeat(column + 4), "faint", text);
    });
    return [`  ${host.padEnd(column)}  ${paint(view, tone, words)} ${paint(view, "faint", by)}`.trimEnd(), ...causes];
  });
  return [`${paint(view, "strong", printable(name))}  ${paint(view, "faint", shortPath(view, root))}`, ...rows].join(
    "\n",
  );
}
