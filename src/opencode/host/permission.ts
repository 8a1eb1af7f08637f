import { randomUUID } from "node:crypto";
import type { PermissionEvaluation } from "@opencode/plugin/promise/permission";
import type { Adapter } from "../adapter.ts";

/** Whose permission rules apply. Without an agent, the session's own. */
export interface Actor {
  readonly sessionID: string;
  readonly agent?: string;
}

type Effect = PermissionEvaluation["effect"];

/** The answers to the probes under way, by a token that only the adapter knows. */
const probes = new Map<unknown, Effect>();

/** What the user's rules say about an action, without asking anyone. */
export async function effectOf({ ctx }: Adapter, actor: Actor, action: string, resource: string): Promise<Effect> {
  const probe = randomUUID();
  probes.set(probe, "deny");
  try {
    await ctx.permission.assert({ ...actor, action, resources: [resource], metadata: { probe } });
    return probes.get(probe) ?? "deny";
  } catch {
    return "deny";
  } finally {
    probes.delete(probe);
  }
}

export function isProbe({ metadata }: PermissionEvaluation): boolean {
  return probes.has(metadata?.probe);
}

export async function answerProbes({ ctx }: Adapter): Promise<void> {
  await ctx.permission.hook("evaluate", (evaluation) => {
    if (!isProbe(evaluation)) return;
    probes.set(evaluation.metadata?.probe, evaluation.effect);
    evaluation.effect = "allow";
  });
}

/** Applies the user's rules, and asks where they say so. Rejects on a deny or a refusal. */
export function permit(
  { ctx }: Adapter,
  actor: Actor & Pick<PermissionEvaluation, "source">,
  action: string,
  resources: string[],
): Promise<void> {
  // An "always" for text with a wildcard in it would allow more than the user saw.
  const save = resources.filter((resource) => !/[*?]/.test(resource));
  return ctx.permission.assert({ ...actor, action, resources, save });
}
