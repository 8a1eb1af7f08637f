import type { PermissionRule } from "../../catalog/host-config/permissions.ts";
import type { Library, Permits } from "../../skills/library.ts";
import { type Effect, effectsOf, rulesAbout } from "../../skills/rules.ts";
import { isOffered, type Skill } from "../../skills/skill.ts";
import type { Adapter } from "../adapter.ts";
import type { Actor } from "../host/permission.ts";
import { limitsOn } from "../limits/index.ts";
import { refuseCall } from "../limits/judge.ts";
import type { Limit } from "../limits/limit.ts";
import { libraryOf } from "./library.ts";

/** The skills as one agent in one session may see them. */
export interface Access {
  readonly library: Library;
  readonly rules: readonly PermissionRule[];
  readonly limits: readonly Limit[];
  /** What the rules alone say of a skill's id. */
  readonly effectOn: (id: string) => Effect;
  /** Neither a rule nor a plugin's tool limit closes it. */
  readonly permits: Permits;
  /** The model may also be told of it. */
  readonly offers: Permits;
}

export async function accessOf(adapter: Adapter, actor: Actor): Promise<Access> {
  const [library, rules, limits] = await Promise.all([
    libraryOf(adapter),
    rulesOn(actor, adapter),
    limitsOn(actor, adapter),
  ]);
  const effectOn = effectsOf(rules, "skill");
  const permits = ({ id }: Skill): boolean =>
    effectOn(id) !== "deny" && !limits.some((limit) => refuseCall(limit, { id: "skill" }, { id }, adapter));
  return { library, rules, limits, effectOn, permits, offers: (skill) => isOffered(skill) && permits(skill) };
}

/** What the rules that name one of the skill tools say. Under a plain `*`, it follows the tool that it acts as. */
export function effectOnTool({ rules }: Access, tool: string, id: string): Effect {
  const named = rulesAbout(rules, tool).filter(({ action }) => action !== "*");
  return effectsOf([{ action: tool, resource: "*", effect: "allow" }, ...named], tool)(id);
}

/** An agent's rules already end with the user's global ones. A session with no agent has the default, which is first. */
async function rulesOn({ sessionID, agent }: Actor, { ctx }: Adapter): Promise<PermissionRule[]> {
  const session = await ctx.session.get({ sessionID });
  const agentID = agent ?? session.agent;
  const info = agentID ? (await ctx.agent.get({ agentID })).data : (await ctx.agent.list()).data[0];
  return [...(info?.permissions ?? []), ...(session.permissions ?? [])];
}
