import type { Catalog, Plugin, Severity, Status } from "../generated/catalog.ts";
import { formats } from "../generated/formats.ts";
import { type Cause, groupCauses } from "./causes.ts";
import { countComponents, statusLooks } from "./plugins.ts";
import { clip, count, groupBy, printable, someOf, wrap, wrapList } from "./text.ts";
import { labelled, paint, room, type View } from "./view.ts";

const statuses = Object.keys(statusLooks) as Status[];
const namesInSummary = 8;
const namesInNotice = 2;

/** Who is not ready, for a list too long to scan. */
export function listUnready(plugins: readonly Plugin[], view: View): string {
  return statuses
    .filter((status) => status !== "ready")
    .flatMap((status) => {
      const names = plugins.filter((plugin) => plugin.status === status).map(({ name }) => printable(name));
      if (names.length === 0) return [];
      const { tone, mark } = statusLooks[status];
      return labelled(view, `${mark} ${status}`.padEnd(15), tone, someOf(names, namesInSummary));
    })
    .join("\n");
}

/** The totals that end a report. */
export function summarise(plugins: readonly Plugin[], causes: readonly Cause[], view: View): string {
  const byStatus = statuses
    .map((status) => ({ status, total: plugins.filter((plugin) => plugin.status === status).length }))
    .filter(({ total }) => total > 0)
    .map(({ status, total }) => `${total} ${status}`);
  const problems = `${count(tally(causes, "error"), "error")}, ${count(tally(causes, "warning"), "warning")}.`;
  const verdict = `${count(plugins.length, "plugin")}${byStatus.length > 0 ? `: ${byStatus.join(", ")}` : ""}. ${problems}`;
  const contents = plugins.length > 1 ? countComponents(plugins) : "";
  return [
    ...(contents ? wrapList(`${contents}.`, room(view, 0)) : []),
    ...wrap(verdict, room(view, 0)).map((line) => paint(view, "strong", line)),
  ].join("\n");
}

function tally(causes: readonly Cause[], severity: Severity): number {
  return causes.filter(([first]) => first.severity === severity).length;
}

/** One line for the start of a session, or undefined when nothing needs the user or comes from another tool. */
export function notice({ plugins, diagnostics }: Catalog): string | undefined {
  const held = diagnostics.filter(({ cost }) => cost === "held");
  const errors = diagnostics.filter(({ severity, cost }) => severity === "error" && cost !== "held");
  const namesIn = (found: Catalog["diagnostics"]): string => {
    const names = [...new Set(found.flatMap(({ plugin }) => plugin ?? []))].map((name) => printable(clip(name, 40)));
    return names.length > 0 ? ` in ${someOf(names, namesInNotice)}` : "";
  };
  const needs = [
    ...nameInstalled(plugins),
    ...(errors.length > 0 ? [count(groupCauses(errors).length, "error") + namesIn(errors)] : []),
    ...(held.length > 0 ? [`components held back${namesIn(held)}`] : []),
  ];
  return needs.length > 0 ? `Agent plugins: ${needs.join("; ")}. Run /agent-plugins for details.` : undefined;
}

/** The user never gave these to OpenCode, so they must not act unannounced. */
function nameInstalled(plugins: readonly Plugin[]): string[] {
  const active = plugins.filter(
    ({ installedIn, status }) => installedIn && status !== "disabled" && status !== "rejected",
  );
  return [...groupBy(active, ({ installedIn }) => installedIn)].map(([format, group]) => {
    const names = group.map(({ name }) => printable(clip(name, 40)));
    return `using ${someOf(names, namesInSummary)} from ${formats.find(({ name }) => name === format)?.title}`;
  });
}
