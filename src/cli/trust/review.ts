import type { Need, Plugin } from "../../generated/catalog.ts";
import { count, groupBy, printable } from "../../report/text.ts";
import { paint, shortPath, type View } from "../../report/view.ts";

const headings: Record<Need["kind"], string> = {
  hooks: "Hooks, which run as you and without asking:",
  monitors: "Monitors, which run as you once you start them:",
  variables: "Environment variables whose values it sends:",
};
const nouns: Record<Need["kind"], string> = { hooks: "hook", monitors: "monitor", variables: "variable" };

/** What a terminal acts on or does not show. */
const unseen = /[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]|(?! )\p{Zs}/gu;

/** All that the user would agree to. Nothing is clipped, folded or hidden, since any part could be the harmful one. */
export function describeNeeds(plugin: Plugin, view: View): string {
  const { name, root, trust } = plugin;
  return [
    `${paint(view, "strong", printable(name))} in ${shortPath(view, root)}`,
    ...(trust?.lapsed ? [paint(view, "caution", "Your consent lapsed because the plugin changed.")] : []),
    ...[...byKind(plugin)].flatMap(([kind, needs]) => ["", headings[kind], ...needs.flatMap(describeNeed)]),
  ].join("\n");
}

/** `2 hooks, 1 variable`. The question repeats it, as the start of a long list may have scrolled away. */
export function countNeeds(plugin: Plugin): string {
  return [...byKind(plugin)].map(([kind, needs]) => count(needs.length, nouns[kind])).join(", ");
}

export function needsData(plugin: Plugin): object {
  const of = (kind: Need["kind"]): object[] => (byKind(plugin).get(kind) ?? []).map(({ shown }) => shown);
  const { name, root, trust } = plugin;
  return {
    name,
    root,
    lapsed: trust?.lapsed,
    hooks: of("hooks"),
    monitors: of("monitors"),
    variables: of("variables"),
  };
}

function byKind({ trust }: Plugin): Map<Need["kind"], Need[]> {
  const needs = (trust?.needs ?? []).toSorted((a, b) => a.kind.localeCompare(b.kind));
  return groupBy(needs, ({ kind }) => kind);
}

function describeNeed({ kind, shown }: Need): string[] {
  if (kind === "variables") return [`  ${spelledOut(`${shown.variable} to ${shown.host}`)}`];
  const [[, title] = [], ...fields] = Object.entries(shown);
  return [`  ${spelledOut(String(title))}`, ...fields.flatMap(([label, value]) => describeField(label, value))];
}

/** A line break stays one, since a shell reads it as one. The bar keeps the next line from passing for ours. */
function describeField(label: string, value: unknown): string[] {
  const lead = `    ${label.padEnd(7)}  `;
  const lines = (typeof value === "string" ? value : JSON.stringify(value)).split("\n");
  return lines.map((line, index) => (index === 0 ? lead : "| ".padStart(lead.length)) + spelledOut(line));
}

function spelledOut(text: string): string {
  return text.replace(unseen, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}
