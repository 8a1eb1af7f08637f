import { dirname } from "node:path";
import type { Position } from "../../engine/entry.ts";
import type { FieldsOf } from "../../engine/mapping.ts";
import { own } from "../../engine/values.ts";
import type { PromptFields, ServerFields } from "../../generated/catalog.ts";
import type { Kind } from "../../generated/mapping.ts";
import type { Draft, PluginReader } from "../components/reader.ts";
import { canonical } from "../files/containment.ts";
import { resolveUserPath } from "../places.ts";
import { leftOff } from "./gaps.ts";
import type { Gap, ToolState } from "./state.ts";

type SavedValue = string | number | boolean | string[];

/** A plugin's standing in the tool that installed it: what the user chose there. */
export class Installation {
  constructor(
    private readonly state: ToolState,
    /** The tool's id for it, if it keeps records of it. */
    readonly id?: string,
    /** The user switched it on there, which outweighs its author's default. */
    readonly isOn?: boolean,
  ) {}

  get format(): string {
    return this.state.format.name;
  }

  /** Plain values only: `{ "env": "NAME" }` would be consent to read that variable. */
  savedOption(name: string): SavedValue | undefined {
    const saved = this.state.records("options").filter(({ fields }) => fields.plugin === this.id);
    const value = saved.map(({ fields }) => own(fields.values, name)).findLast((item) => item !== undefined);
    if (Array.isArray(value)) return value.every((item) => typeof item === "string") ? value : undefined;
    return typeof value === "string" || typeof value === "number" || typeof value === "boolean" ? value : undefined;
  }

  /** The plugin's entries as the user's switches in that tool leave them. */
  adjust<K extends Kind>(kind: K, drafts: Draft<FieldsOf<K>>[], plugin: PluginReader): Draft<FieldsOf<K>>[] {
    const gap = drafts.length > 0 ? this.gapFor(kind) : undefined;
    if (gap) {
      plugin.report(leftOff(kind === "mcp" ? "MCP servers" : "Skills", gap, this.state));
      return [];
    }
    if (kind === "skills") return drafts.filter((draft) => this.keepsSkill(draft as Draft<PromptFields>, plugin));
    if (kind !== "mcp") return drafts;
    return drafts.flatMap((draft) => this.limitServer(draft as Draft<ServerFields>, plugin) ?? []) as typeof drafts;
  }

  private gapFor(kind: Kind): Gap | undefined {
    const { state } = this;
    if (kind === "skills") return state.gapIn("skills");
    return kind === "mcp" ? (state.gapIn("servers", this.id) ?? state.gapInDisabledServers()) : undefined;
  }

  private keepsSkill({ fields: { name, alias }, file, entry }: Draft<PromptFields>, plugin: PluginReader): boolean {
    // The tool may know it by its alias, when another format owns the plugin here.
    const names = [name, alias ?? name].map((known) => `${plugin.name}:${known}`);
    const last = this.state.records("skills").findLast(({ fields, file: saidIn }) => {
      if (fields.path === undefined) return names.includes(fields.name ?? "");
      return canonical(resolveUserPath(fields.path, dirname(saidIn), plugin.loading.env)) === canonical(file);
    });
    if (!last || (!last.isBroken && last.fields.enabled !== false)) return true;
    this.reportOff(`The skill ${plugin.name}:${name}`, { ...last, entry }, plugin);
    return false;
  }

  private limitServer(draft: Draft<ServerFields>, plugin: PluginReader): Draft<ServerFields> | undefined {
    const { state } = this;
    const { name } = draft.fields;
    const records = state.records("servers").filter(({ fields }) => fields.plugin === this.id && fields.name === name);
    if (records.some(({ isBroken }) => isBroken)) return undefined;

    const fields = { ...draft.fields };
    for (const { fields: record } of records) {
      const { plugin: _, toolApprovals, ...limits } = record;
      Object.assign(fields, limits, toolApprovals && { toolApprovals: { ...fields.toolApprovals, ...toolApprovals } });
    }
    const trace = records
      .flatMap((record) => record.trace)
      .filter(({ target }) => target !== "plugin" && target !== "name");

    const project = state.project(state.repository);
    const isOffHere = project?.fields.disabledServers?.includes(`${plugin.name}:${name}`);
    const switchedOff = isOffHere ? project : fields.disabled && trace.findLast(({ target }) => target === "disabled");
    if (switchedOff) {
      fields.disabled = true;
      this.reportOff(`The server ${plugin.name}-${name}`, { ...switchedOff, entry: draft.entry }, plugin);
    }
    return { ...draft, fields, trace: [...draft.trace, ...trace] };
  }

  private reportOff(subject: string, { file, line, entry }: Position, plugin: PluginReader): void {
    const message = `${subject} is switched off in ${this.state.format.title}.`;
    plugin.report({
      rule: "installed/switched-off",
      severity: "info",
      file,
      line,
      entry,
      message,
      remedy: "Switch it on there.",
    });
  }
}
