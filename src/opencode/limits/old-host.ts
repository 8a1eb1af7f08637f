import type { Adapter } from "../adapter.ts";
import { isBefore22 } from "../host/version.ts";
import { isOpen, type Limit, scopeOf } from "./limit.ts";
import { restrictionsOf } from "./restrictions.ts";

const fetchingTools = ["webfetch", "execute"];

/** Before 2.2, OpenCode checks neither redirects nor `fetch` in Code Mode, so a limit on the web closes both tools. */
export function keepable(limit: Limit, { ctx, findings, inventory }: Adapter): Limit {
  if (!isBefore22(ctx.app) || !limitsWeb(limit)) return limit;

  if (fetchingTools.some((id) => scopeOf(limit, { id }))) {
    const message =
      "It loses webfetch, and Code Mode with its MCP tools, since OpenCode before 2.2 cannot keep its limit on web access.";
    const owner = inventory.agents.get(limit.id) ?? inventory.skills.get(limit.id) ?? inventory.commands.get(limit.id);
    findings.add({ rule: "opencode/web-limit", severity: "warning", message, remedy: "Update OpenCode." }, owner);
  }
  return { ...limit, deniedTools: [...(limit.deniedTools ?? []), ...fetchingTools.map((tool) => ({ tool }))] };
}

/** The limits on every session. Before 2.2 `fetch` cannot be made to ask, so a rule that asks about the web denies it. */
export function sessionLimits(adapter: Adapter): Limit[] {
  const { deny, ask } = restrictionsOf(adapter);
  const unaskable = isBefore22(adapter.ctx.app) ? ask.filter(limitsWeb) : [];
  return [...deny, ...unaskable.map(({ id }) => ({ id, deniedTools: [{ tool: "webfetch" }] }))];
}

function limitsWeb(limit: Limit): boolean {
  const web = scopeOf(limit, { id: "webfetch" });
  return !web || !isOpen(web);
}
