import type { Adapter } from "../adapter.ts";
import { isBefore22 } from "../version.ts";
import { isOpen, type Limit, scopeOf } from "./limit.ts";

const fetchingTools = ["webfetch", "execute"];

/** Before 2.2, OpenCode checks neither redirects nor `fetch` in Code Mode, so a limit on the web closes both tools. */
export function keepable(limit: Limit, { ctx, findings, inventory }: Adapter): Limit {
  const web = scopeOf(limit, { id: "webfetch" });
  if (!isBefore22(ctx.app) || (web && isOpen(web))) return limit;

  if (fetchingTools.some((id) => scopeOf(limit, { id }))) {
    const message = "It loses webfetch and Code Mode, since OpenCode before 2.2 cannot keep its limit on web access.";
    const owner = inventory.agents.get(limit.id) ?? inventory.skills.get(limit.id) ?? inventory.commands.get(limit.id);
    findings.add({ rule: "opencode/web-limit", severity: "warning", message, remedy: "Update OpenCode." }, owner);
  }
  return { ...limit, deniedTools: [...(limit.deniedTools ?? []), ...fetchingTools.map((tool) => ({ tool }))] };
}
