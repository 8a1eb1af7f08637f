import type * as Catalog from "../generated/catalog.ts";
import type { DialectFile } from "../generated/dialect.ts";
import type {
  Check,
  Converter,
  FormatFile,
  InstalledFile,
  Kind,
  Locate,
  RecordFile,
  Row,
  SheetFile,
  ToolsFile,
} from "../generated/mapping.ts";

// The mapping files as the build compiles them: inheritance resolved, shorthands spelt out, ids made global.

export interface CompiledRow extends Omit<Row, "id" | "from" | "convert" | "otherwise"> {
  readonly id: string;
  readonly from: readonly string[];
  readonly convert?: readonly Converter[];
  /** Stands for another row's `otherwise`, and writes only when that row did not. */
  readonly isAlternative?: boolean;
}

export interface Sheet extends Required<Pick<SheetFile, "strict" | "invalid" | "unknown" | "set">> {
  readonly id: string;
  /** Keys of the generated validators. A document must pass them all. */
  readonly schemas: readonly string[];
  /** The definition in the catalog's schema that the rows fill. */
  readonly target: Target;
  readonly fields: readonly CompiledRow[];
  readonly rules: readonly Check[];
}

export interface Table extends Sheet {
  readonly kind: Kind;
  readonly locate: Locate;
  readonly envelope?: Sheet;
  readonly inline?: Sheet;
  readonly sidecar?: Sheet & { readonly path: string };
}

export type RecordKind = keyof NonNullable<InstalledFile["records"]>;

export interface RecordSheet extends Sheet, Pick<RecordFile, "files" | "entries" | "when"> {}

export interface Installed extends Omit<InstalledFile, "records"> {
  readonly records: Partial<Record<RecordKind, RecordSheet>>;
}

export interface Format extends Omit<FormatFile, "differences"> {
  readonly name: string;
  readonly version: string;
  readonly tools: ToolsFile;
  readonly tables: Partial<Record<Kind, Table>>;
  readonly installed?: Installed;
  readonly dialect?: DialectFile;
}

export interface Targets {
  AgentFields: Catalog.AgentFields;
  AppFields: Catalog.AppFields;
  CopyRecord: Catalog.CopyRecord;
  DefaultsFields: Catalog.DefaultsFields;
  EnvelopeFields: Catalog.EnvelopeFields;
  HookFields: Catalog.HookFields;
  LanguageServerFields: Catalog.LanguageServerFields;
  ListingFields: Catalog.ListingFields;
  ManifestFields: Catalog.ManifestFields;
  MarketplaceRecord: Catalog.MarketplaceRecord;
  MonitorFields: Catalog.MonitorFields;
  Named: Catalog.Named;
  OptionFields: Catalog.OptionFields;
  OptionsRecord: Catalog.OptionsRecord;
  PluginRecord: Catalog.PluginRecord;
  ProjectRecord: Catalog.ProjectRecord;
  PromptFields: Catalog.PromptFields;
  RestrictionFields: Catalog.RestrictionFields;
  RuleFields: Catalog.RuleFields;
  ServerFields: Catalog.ServerFields;
  ServerRecord: Catalog.ServerRecord;
  SkillRecord: Catalog.SkillRecord;
  StyleFields: Catalog.StyleFields;
  ToolRecord: Catalog.ToolRecord;
}

export type Target = keyof Targets;

/** What one entry of each kind is called in messages, and the fields that its rows write. */
export const kinds = {
  manifest: { noun: "plugin", target: "ManifestFields" },
  marketplace: { noun: "marketplace entry", target: "ListingFields" },
  options: { noun: "option", target: "OptionFields" },
  skills: { noun: "skill", target: "PromptFields" },
  commands: { noun: "command", target: "PromptFields" },
  agents: { noun: "agent", target: "AgentFields" },
  rules: { noun: "rule", target: "RuleFields" },
  mcp: { noun: "MCP server", target: "ServerFields" },
  apps: { noun: "app", target: "AppFields" },
  hooks: { noun: "hook", target: "HookFields" },
  restrictions: { noun: "restriction", target: "RestrictionFields" },
  styles: { noun: "output style", target: "StyleFields" },
  monitors: { noun: "monitor", target: "MonitorFields" },
  lsp: { noun: "language server", target: "LanguageServerFields" },
  executables: { noun: "executable", target: "Named" },
  workflows: { noun: "workflow", target: "Named" },
  themes: { noun: "theme", target: "Named" },
  channels: { noun: "channel", target: "Named" },
  defaults: { noun: "session default", target: "DefaultsFields" },
} as const satisfies Record<Kind, { noun: string; target: Target }>;

export type FieldsOf<K extends Kind> = Targets[(typeof kinds)[K]["target"]];

/** The same for each kind of record that another tool keeps. The noun is what a bad record costs. */
export const recordKinds = {
  tool: { noun: "tool's whole set of plugins", target: "ToolRecord" },
  projects: { noun: "project's record", target: "ProjectRecord" },
  plugins: { noun: "plugin", target: "PluginRecord" },
  marketplaces: { noun: "marketplace", target: "MarketplaceRecord" },
  copies: { noun: "installed copy", target: "CopyRecord" },
  options: { noun: "set of saved options", target: "OptionsRecord" },
  servers: { noun: "MCP server", target: "ServerRecord" },
  skills: { noun: "skill", target: "SkillRecord" },
} as const satisfies Record<RecordKind, { noun: string; target: Target }>;

export type RecordOf<K extends RecordKind> = Targets[(typeof recordKinds)[K]["target"]];
