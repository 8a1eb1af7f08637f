import type { Format } from "../../src/engine/mapping.ts";
import { isDormant } from "../../src/engine/support.ts";
import type { Need } from "../../src/generated/catalog.ts";
import type { Kind } from "../../src/generated/mapping.ts";
import { anchorOf, grid } from "./markdown.ts";

/** Each kind's heading, in the order that a reader cares about them. */
export const titles: Readonly<Record<Kind, string>> = {
  skills: "Skills",
  commands: "Commands",
  agents: "Agents",
  rules: "Rules",
  mcp: "MCP servers",
  hooks: "Hooks",
  restrictions: "Session restrictions",
  styles: "Output styles",
  monitors: "Monitors",
  executables: "Executables",
  apps: "Apps",
  options: "Options",
  lsp: "Language servers",
  workflows: "Workflows",
  themes: "Themes",
  channels: "Channels",
  defaults: "Session defaults",
  manifest: "Manifest",
  marketplace: "Marketplaces",
};

const absent = "–";

const legend =
  "**works**: it loads with no further step, apart from the fields that its section ignores or refuses. " +
  "**needs trust**, **needs endpoint**: it waits for your consent, or for a URL in the settings. " +
  "**listed only**: it is reported, and does not run. " +
  "**via companion**: it comes from another format's files in the same plugin. " +
  `**${absent}**: absent; nothing of the kind is read.`;

const trusted: Readonly<Record<Exclude<Need["kind"], "variables">, true>> = { hooks: true, monitors: true };

export interface Support {
  readonly label: string;
  /** The heading of the format's page that says more. */
  readonly heading?: string;
}

export function needsTrust(kind: Kind): boolean {
  return kind in trusted;
}

export function pageName({ name, version }: Format, formats: readonly Format[]): string {
  return formats.find((format) => format.name === name)?.version === version ? `${name}.md` : `${name}-${version}.md`;
}

/** Every format by every component, with links to the audit's pages in `folder`. */
export function matrix(formats: readonly Format[], folder: string): string[] {
  const link = (format: Format, { label, heading }: Support): string =>
    `[${label}](${folder}${pageName(format, formats)}${heading ? `#${anchorOf(heading)}` : ""})`;
  const row = (title: string, supportIn: (format: Format) => Support | undefined): string[] => [
    title,
    ...formats.map((format) => {
      const support = supportIn(format);
      return support ? link(format, support) : absent;
    }),
  ];
  const header = formats.map((format) => {
    const isOneOfSeveral = formats.some((other) => other !== format && other.name === format.name);
    return link(format, { label: isOneOfSeveral ? `${format.title} ${format.version}` : format.title });
  });
  const rows = Object.entries(titles).map(([kind, title]) =>
    row(title, (one) => supportOf(kind as Kind, one, formats)),
  );
  const installs = row(
    "Installed plugins",
    ({ installed }) => installed && { label: "works", heading: "Installed plugins" },
  );
  return [grid(["Component", ...header], [...rows, installs]), legend];
}

export function supportOf(kind: Kind, format: Format, formats: readonly Format[]): Support | undefined {
  if (format.tables[kind]) return { label: labelOf(kind), heading: titles[kind] };
  if (kind === "hooks" && format.dialect && format.tables.skills?.fields.some(({ to }) => to === "hooks")) {
    return { label: `in skills, ${labelOf(kind)}`, heading: titles.skills };
  }
  const isLent = formats.some(({ tables, manifest, namespace }) => tables[kind] && (manifest ?? namespace));
  if (!format.takesCompanion || !isLent || kind === "marketplace") return undefined;
  // A companion cannot lend more than it has.
  if (isDormant(kind)) return { label: labelOf(kind) };
  return { label: labelOf(kind) === "works" ? "via companion" : `via companion, ${labelOf(kind)}` };
}

function labelOf(kind: Kind): string {
  if (isDormant(kind)) return "listed only";
  if (kind === "apps") return "needs endpoint";
  return needsTrust(kind) ? "needs trust" : "works";
}
