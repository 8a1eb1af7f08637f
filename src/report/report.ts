import type { Catalog } from "../generated/catalog.ts";
import { describeCause, describeCausesBriefly, groupCauses } from "./causes.ts";
import { describePlugin, tabulatePlugins } from "./plugins.ts";
import { listUnready, summarise } from "./summary.ts";
import { count, paragraphs, wrap } from "./text.ts";
import { paint, room, shortPath, type View } from "./view.ts";

/** Up to this many plugins are described in full, and more get a row each. */
const mostInFull = 5;

/** Plugins, then diagnostics, then totals: a terminal scrolls, so what matters most comes last. */
export function catalogReport(catalog: Catalog, view: View): string {
  const { plugins } = catalog;
  // With one plugin, its name beside each diagnostic says nothing.
  const causes = groupCauses(
    plugins.length === 1 ? catalog.diagnostics.map(({ plugin: _, ...rest }) => rest) : catalog.diagnostics,
  );
  const inFull = view.verbose || plugins.length <= mostInFull;
  const shown = view.verbose || plugins.length <= 1 ? causes : causes.filter(([first]) => first.severity !== "info");
  return paragraphs(
    plugins.length === 0 ? nothingFound(catalog, view) : "",
    inFull ? plugins.map((plugin) => describePlugin(plugin, view)).join("\n\n") : tabulatePlugins(plugins, view),
    (inFull ? shown.map((cause) => describeCause(cause, view)) : describeCausesBriefly(shown, view)).join("\n"),
    folded(causes.length - shown.length, inFull, view),
    inFull ? "" : listUnready(plugins, view),
    plugins.length + causes.length > 0 ? summarise(plugins, causes, view) : "",
  );
}

/** The report of one plugin with nothing folded, or undefined when none has that name. */
export function pluginReport(catalog: Catalog, name: string, view: View): string | undefined {
  const plugins = catalog.plugins.filter((plugin) => plugin.name === name);
  if (plugins.length === 0) return undefined;
  const diagnostics = catalog.diagnostics.filter(({ plugin }) => plugin === name);
  return catalogReport({ ...catalog, plugins, diagnostics }, { ...view, verbose: true });
}

function nothingFound({ searched }: Catalog, view: View): string {
  if (searched.length === 0) return "No plugins are loaded.";
  return ["No plugins found in:", ...searched.map((path) => `  ${shortPath(view, path)}`)].join("\n");
}

function folded(notes: number, inFull: boolean, view: View): string {
  if (notes === 0 && inFull) return "";
  const text = `${notes > 0 ? `${count(notes, "note")} not shown.` : ""} ${view.unfoldHint ?? ""}`.trim();
  return paint(view, "faint", wrap(text, room(view, 0)).join("\n"));
}
