import type { Plugin } from "@opencode/plugin";
import type { Agent, Catalog, Component, Components, Prompt, Rule, Server } from "../generated/catalog.ts";
import { provideDataDirectory } from "./data-directory.ts";
import type { Findings, Owned } from "./findings.ts";
import { type Trigger, triggerOf } from "./rules/triggers.ts";

type Live = Prompt | Agent | Rule | Server;
type ById<Item extends Component> = Map<string, Owned<Item>>;

/** The components of one scan that can run, by id. An agent or server that gives way to the user's own is removed. */
export interface Inventory {
  readonly catalog: Catalog;
  readonly skills: ById<Prompt>;
  readonly commands: ById<Prompt>;
  readonly agents: ById<Agent>;
  readonly rules: ById<Rule>;
  readonly triggers: readonly Trigger[];
  readonly servers: ById<Server>;
}

export function takeInventory(catalog: Catalog, host: Plugin.Context["app"], findings: Findings): Inventory {
  const collect = <Item extends Live>(kind: (components: Components) => readonly Item[]): ById<Item> =>
    new Map(
      everyOne(catalog, kind)
        .filter((item) => !item.held && provideDataDirectory(item, findings))
        .map((item) => [item.id, item]),
    );
  const rules = collect((components) => components.rules);
  return {
    catalog,
    skills: collect(({ skills }) => skills),
    commands: collect(({ commands }) => commands),
    agents: collect(({ agents }) => agents),
    rules,
    triggers: [...rules.values()].flatMap((rule) => triggerOf(rule, host, findings) ?? []),
    servers: collect(({ mcp }) => mcp),
  };
}

/** All the components of one kind, held ones too. */
export function everyOne<Item extends Component>(
  { plugins }: Catalog,
  kind: (components: Components) => readonly Item[],
): Owned<Item>[] {
  return plugins.flatMap((plugin) => kind(plugin.components).map((item) => ({ ...item, plugin })));
}
