import type { Diagnostic, Severity } from "../generated/catalog.ts";
import { clip, groupBy, hang, printable, someOf, wrap } from "./text.ts";
import { elided, labelled, paint, place, room, type Tone, type View } from "./view.ts";

/** Diagnostics that say the same thing about different files. */
export type Cause = readonly [Diagnostic, ...Diagnostic[]];

const tones: Record<Severity, Tone> = { info: "faint", warning: "caution", error: "bad" };
const labelWidth = "warning  ".length;
const longestSentence = 600;
const itemsShown = 3;
const wordingsShown = 6;

/** The gravest and most frequent causes come last, where a terminal leaves them in sight. */
export function groupCauses(diagnostics: readonly Diagnostic[]): Cause[] {
  const causes = groupBy(diagnostics, ({ severity, rule, message }) => `${severity} ${rule} ${message}`);
  return [...causes.values()].sort((a, b) => gravity(a[0]) - gravity(b[0]) || a.length - b.length);
}

function gravity({ severity, cost }: Diagnostic): number {
  return { info: 0, warning: 3, error: 6 }[severity] + (cost ? { lost: 1, held: 2 }[cost] : 0);
}

/** One cause as a single plain line, remedy included. */
export function causeLogLine(cause: Cause, view: View): string {
  const [{ severity, message }] = cause;
  const parts = [`${severity}:`, sentence(message), whereabouts(cause, view), ...remedies(cause, view)];
  return parts.filter((part) => part !== "").join(" ");
}

/** The causes of a long report. A rule that warns in many different words shows one wording and counts the others. */
export function describeCausesBriefly(causes: readonly Cause[], view: View): string[] {
  const byRule = groupBy(causes, ([{ severity, rule }]) => `${severity} ${rule}`);
  return [...byRule.values()].flatMap(([example, ...others]) => {
    if (example[0].severity === "error" || others.length < wordingsShown) {
      return [example, ...others].map((cause) => describeCause(cause, view));
    }
    const plugins = pluginNames(others.flat(), view);
    const rest = `And ${others.length} more like it${plugins && `, in ${plugins}`}.`;
    return [describeCause(example, view), labelled(view, " ".repeat(labelWidth), "faint", rest)];
  });
}

/** One cause for a report: what and where, then how to fix it. */
export function describeCause(cause: Cause, view: View): string {
  const [{ severity, message }] = cause;
  const width = room(view, labelWidth);
  const what = wrap(sentence(message), width);
  const where = whereabouts(cause, view);
  const lines =
    `${sentence(message)} ${where}`.length <= width
      ? [`${what.join("")} ${paint(view, "faint", where)}`.trimEnd()]
      : [...what, ...(where ? wrap(where, width) : []).map((line) => paint(view, "faint", line))];
  const fixes = remedies(cause, view).flatMap((remedy) => wrap(remedy, width));
  return hang(paint(view, tones[severity], severity.padEnd(labelWidth)), labelWidth, [...lines, ...fixes]);
}

function whereabouts(cause: Cause, view: View): string {
  const first = cause.find(({ file }) => file !== undefined);
  const others = cause.length > 1 ? ` and ${cause.length - 1} more` : "";
  const plugins = pluginNames(cause, view);
  // With no plugin named beside it, the start of a path may be all that tells whose file it is.
  const shorten = (path: string): string => (plugins ? elided(view, path, labelWidth + 2) : path);
  const parts = [
    ...(first?.file === undefined ? [] : [shorten(place(view, first.file, first.line)) + others]),
    ...(plugins ? [`in ${plugins}`] : []),
  ];
  return parts.length === 0 ? "" : `(${parts.join(", ")})`;
}

function pluginNames(diagnostics: readonly Diagnostic[], view: View): string {
  const names = distinct(diagnostics.map(({ plugin }) => plugin)).map(printable);
  return someOf(names, view.verbose ? names.length : itemsShown);
}

/** A remedy may name its own plugin's setting, so one cause can have several. */
function remedies(cause: Cause, view: View): string[] {
  const all = distinct(cause.map(({ remedy }) => remedy));
  const shown = view.verbose || all.length <= itemsShown ? all : all.slice(0, 1);
  const fixes = shown.map((remedy) => `Fix: ${sentence(remedy)}`);
  return shown === all ? fixes : [...fixes, `(and ${all.length - 1} more like it)`];
}

export function sentence(text: string): string {
  return printable(clip(text, longestSentence));
}

function distinct(values: readonly (string | undefined)[]): string[] {
  return [...new Set(values)].filter((value) => value !== undefined);
}
