import type { Caller } from "../../manager/caller.ts";
import { catalogFor } from "../../manager/catalog.ts";
import { revoke } from "../../manager/operations/trust.ts";
import { sentences, type View } from "../../report/view.ts";
import type { Input, Outcome } from "../command.ts";
import { jobFor } from "../job.ts";
import { unknownPlugin } from "./unknown.ts";

export function untrustCommand(input: Input, caller: Caller): Outcome {
  const job = jobFor(input, caller);
  const [name = ""] = input.operands;
  const { plugins } = catalogFor(job, { only: [name] });
  const revoked = revoke(name, plugins, job);
  if (revoked.length + plugins.length === 0) throw unknownPlugin(name, job);

  const needs = plugins.flatMap(({ trust }) => trust?.needs ?? []);
  const bySettings = [...new Set(needs.filter(({ grantedBy }) => grantedBy === "settings").map(({ kind }) => kind))];
  const wasSending = needs.some(({ kind, grantedBy }) => kind === "variables" && grantedBy === "stored");
  const render = (view: View): string =>
    sentences(
      view,
      revoked.length > 0 ? `Took back your consent to ${name}.` : `No consent to ${name} was stored.`,
      bySettings.length > 0
        ? `Your settings under \`plugins.${name}\` still allow its ${bySettings.join(" and ")}.`
        : "",
      wasSending && !job.rescans ? "A running OpenCode keeps its servers connected until you run /agent-plugins." : "",
    );
  return { data: { name, revoked, bySettings }, render };
}
