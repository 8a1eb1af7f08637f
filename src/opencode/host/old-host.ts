import type { Adapter } from "../adapter.ts";
import { HookRuntime } from "../hooks/runtime.ts";
import { keepable, sessionLimits } from "../limits/old-host.ts";
import { isBefore22 } from "./version.ts";

/** Finds what hooks and limits lose before 2.2. Left until their first use, it would be in no report, as each rescans. */
export function reportOldHost(adapter: Adapter): void {
  const { ctx, findings, inventory } = adapter;
  if (!isBefore22(ctx.app)) return;

  const { agents, skills, commands } = inventory;
  for (const limit of [...agents.values(), ...skills.values(), ...commands.values(), ...sessionLimits(adapter)])
    keepable(limit, adapter);

  // The roster reports the hooks that it leaves out.
  for (const hook of HookRuntime.of(adapter).roster.at("before-tool", { id: "webfetch" })) {
    const message = `Its ${hook.event} hooks do not see \`fetch\` in Code Mode, since OpenCode is older than 2.2.`;
    findings.add({ rule: "hooks/old-host-fetch", severity: "warning", message, remedy: "Update OpenCode." }, hook);
  }
}
