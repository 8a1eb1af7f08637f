import { isEmpty } from "../../src/catalog/plugins/plugin.ts";
import type { Surveyed } from "./survey.ts";

/** Each plugin is in the first group that takes it. What no adapter could run stays out of the last one's share. */
const groups: readonly [label: string, takes: (surveyed: Surveyed) => boolean][] = [
  ["with LSP servers", ({ plugin }) => plugin.components.lsp.length > 0],
  [
    "apps only",
    ({ plugin, diagnostics }) => isEmpty(plugin) && diagnostics.some(({ rule }) => rule.startsWith("apps/")),
  ],
  ["holding nothing", ({ plugin }) => isEmpty(plugin) && plugin.status === "ready"],
  ["the rest", () => true],
];

export function byContents(plugins: readonly Surveyed[]): [label: string, plugins: Surveyed[]][] {
  return groups.map((group) => [
    group[0],
    plugins.filter((surveyed) => groups.find(([, takes]) => takes(surveyed)) === group),
  ]);
}

export function workingShare(plugins: readonly Surveyed[]): string {
  return share(plugins.filter(({ plugin }) => ["ready", "needs-setup"].includes(plugin.status)).length, plugins.length);
}

/** A handler that cannot run is left out of the catalog, with one diagnostic. */
export function hookSupport(plugins: readonly Surveyed[]): string[] {
  const supported = plugins.flatMap(({ plugin }) => plugin.components.hooks).length;
  const lost = plugins
    .flatMap(({ diagnostics }) => diagnostics)
    .filter(({ rule, cost }) => cost === "lost" && /(?:^|\/)hooks?\/(?!envelope)/.test(rule));
  return [
    `Hook handlers that can run: ${share(supported, supported + lost.length)}.`,
    ...lost.map(({ plugin, message }) => `  ${plugin}: ${message}`),
  ];
}

function share(part: number, whole: number): string {
  return `${part} of ${whole}${whole > 0 ? ` (${((100 * part) / whole).toFixed(1)}%)` : ""}`;
}
