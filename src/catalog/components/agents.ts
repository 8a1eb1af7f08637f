import { compact } from "../../engine/values.ts";
import type { Agent } from "../../generated/catalog.ts";
import { Ids, siblingId } from "./ids.ts";
import { modelOf } from "./models.ts";
import type { Option } from "./options.ts";
import { componentOf, type PluginReader, positionOf } from "./reader.ts";
import { expandText } from "./text.ts";

export function readAgents(
  plugin: PluginReader,
  options: ReadonlyMap<string, Option>,
  skills: ReadonlySet<string>,
): Agent[] {
  const ids = new Ids(plugin);
  return plugin.read("agents").flatMap((draft) => {
    const id = ids.claim(draft);
    const expanded = id === undefined ? undefined : expandText(draft, plugin, options);
    if (id === undefined || !expanded) return [];

    const { fields, held } = expanded;
    const { tools } = fields;
    if (tools?.length === 0) {
      const message = "Its tool list names nothing that OpenCode has, so the agent gets no tools.";
      plugin.report({ rule: "agents/no-tools", severity: "info", ...positionOf(draft, "tools"), message });
    }
    return compact<Agent>({
      ...componentOf(id, draft),
      ...fields,
      held,
      description: fields.description ?? `Agent from ${plugin.name} plugin`,
      model: modelOf(draft, plugin),
      skills: fields.skills?.map((name) => siblingId(name, plugin.name, skills)),
      tools: tools?.some(({ tool, server, pattern }) => tool === "*" && !server && !pattern) ? undefined : tools,
    });
  });
}
