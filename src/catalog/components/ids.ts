import { isDeepStrictEqual } from "node:util";
import type { Named } from "../../generated/catalog.ts";
import { safeId } from "../names.ts";
import { type Draft, type PluginReader, positionOf } from "./reader.ts";

/** Hands out the ids of one of OpenCode's namespaces, for one plugin. */
export class Ids {
  private readonly holders = new Map<string, object>();

  constructor(private readonly plugin: PluginReader) {}

  /** The id for a draft; nothing for a mere copy of an earlier one, or when no id is left for it. */
  claim(draft: Draft<Named>, prefix = ""): string | undefined {
    const { fields } = draft;
    const { name, group = [] } = fields;
    const id = this.idFor([...group, prefix + name].join(":"));
    if (!this.holders.has(id)) return this.take(id, fields);
    if (isDeepStrictEqual(this.holders.get(id), fields)) return undefined;

    const position = positionOf(draft, "name");
    const { subfolders = [], stem = name } = draft.match?.facts ?? {};
    const byPlace = this.idFor([...subfolders, prefix + stem].join(":"));
    const remedy = "Rename one of the two.";
    if (this.holders.has(byPlace))
      return this.plugin.refuse("ids/taken", position, `The id ${id} is taken, so this entry is refused.`, remedy);
    this.plugin.report({
      rule: "ids/renamed",
      severity: "warning",
      ...position,
      message: `The id ${id} is taken, so this one is ${byPlace}.`,
      remedy,
    });
    return this.take(byPlace, fields);
  }

  private idFor(name: string): string {
    return safeId(`${this.plugin.name}:${name}`);
  }

  private take(id: string, fields: object): string {
    this.holders.set(id, fields);
    return id;
  }
}

/** The id that a plugin means by a name, which may be a sibling's, with or without the plugin's own name in front. */
export function siblingId(name: string, plugin: string, siblings: ReadonlySet<string>): string {
  const id = safeId(`${plugin}:${name}`);
  return siblings.has(id) ? id : name;
}
