import { sanitizeToolName } from "../../engine/tool-rules.ts";
import { hideSecrets } from "../../report/redact.ts";
import type { Adapter } from "../adapter.ts";

/** OpenCode tells the model what a failing server answered, and an error page often quotes the address or a key. */
export async function hideSecretsInErrors(adapter: Adapter): Promise<void> {
  await adapter.ctx.tool.hook(
    "execute.after",
    adapter.guard("hide secrets in a server's error", (call) => {
      if (call.status !== "error") return;
      for (const { id, secrets } of adapter.inventory.servers.values()) {
        if (!secrets || !call.tool.startsWith(`${sanitizeToolName(id)}_`)) continue;
        Object.assign(call.error, { message: hideSecrets(call.error.message, secrets) });
      }
    }),
  );
}
