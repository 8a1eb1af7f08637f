import { resolve } from "node:path";
import { canonical, isInside } from "../../catalog/files/containment.ts";
import { relativeWithSlashes } from "../../catalog/files/slashes.ts";
import { isRecord } from "../../engine/values.ts";
import type { Rule } from "../../generated/catalog.ts";
import { type Adapter, perScan } from "../adapter.ts";
import type { Owned } from "../findings.ts";
import { entryKey } from "../host/entry-key.ts";
import { type Actor, effectOf } from "../host/permission.ts";
import { asBody, asEntry } from "../host/text.ts";
import { pathOf, textField } from "../host/tool-input.ts";
import { scopeOf } from "../limits/limit.ts";

const fileTools = new Set(["read", "edit", "write", "patch", "grep"]);

/** Rules that are always on, and those that a file switches on. The rest of a rule's life is a skill's. */
export async function applyRules(adapter: Adapter): Promise<void> {
  const alwaysOn = perScan(({ inventory: { rules } }) =>
    [...rules.values()]
      .filter(({ always }) => always)
      .map((rule) => asBody(withHeading(rule)))
      .join("\n\n"),
  );
  await adapter.onRequest("add rules", ({ system }) => {
    const text = alwaysOn(adapter);
    if (text) system.push({ type: "text", text });
  });

  await adapter.ctx.tool.hook(
    "execute.after",
    adapter.guard("switch a rule on", async (call) => {
      if (call.status !== "completed" || !fileTools.has(call.tool)) return;
      const paths = touchedBy(call.input, call.result.output, adapter);
      const active = adapter.sessions.of(call.sessionID).rules;
      for (const { rule, matches } of adapter.inventory.triggers) {
        if (active.has(rule.id) || !paths.some(matches)) continue;
        active.add(rule.id);
        await switchOn(rule, await actorFor(call, adapter), adapter);
      }
    }),
  );
}

function withHeading({ id, body }: Rule): string {
  return `Instructions from the rule ${id}:\n${body.trim()}`;
}

/** The files of a call, as seen from the repository's root and from the session's directory. */
function touchedBy(input: unknown, output: unknown, { directory, project }: Adapter): string[] {
  const patched: unknown[] = isRecord(output) && Array.isArray(output.applied) ? output.applied : [];
  const files = [pathOf(input, directory), ...patched.map((change) => textField(change, "target"))];
  return files
    .flatMap((file) => (file === undefined ? [] : resolve(directory, file)))
    .flatMap((file) => [file, canonical(file)])
    .flatMap((file) =>
      [project, directory].filter((base) => isInside(base, file)).map((base) => relativeWithSlashes(base, file)),
    )
    .filter((path) => path !== "");
}

/** Whose skill rules count. An agent that ships without the skill tool is no deny of the user's, so the default's do. */
async function actorFor({ sessionID, agent }: Required<Actor>, { ctx, inventory }: Adapter): Promise<Actor> {
  const own = inventory.agents.get(agent);
  const lacksSkills = own ? !scopeOf(own, { id: "skill" }) : agent === "explore";
  return { sessionID, agent: lacksSkills ? (await ctx.agent.list()).data[0]?.id : agent };
}

/** OpenCode stores an entry with the session and appends it to the conversation, which keeps the cached prefix. */
async function switchOn(rule: Owned<Rule>, actor: Actor, adapter: Adapter): Promise<void> {
  const { ctx, findings } = adapter;
  const effect = await effectOf(adapter, actor, "skill", rule.id);
  if (effect === "deny") return;
  // The skill tool is the one way to put an `ask` to the user.
  const text = effect === "ask" ? `Load the skill ${rule.id}, which applies to this file.` : withHeading(rule);
  const key = entryKey("rule", rule.id);
  await ctx.session.instructions.entry
    .put({ sessionID: actor.sessionID, key, value: asEntry(text) })
    .catch((error: unknown) => findings.failed(`switch ${rule.id} on`, error, rule));
}
