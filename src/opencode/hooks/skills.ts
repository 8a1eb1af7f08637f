import type { HookRuntime } from "./runtime.ts";
import type { HookSession } from "./session.ts";

// Which skills' and commands' own hooks are on. It is stored, since their text outlasts a reload and goes into a fork.

export async function switchOn(ids: readonly string[], session: HookSession, runtime: HookRuntime): Promise<void> {
  const { adapter, roster } = runtime;
  const added = ids.filter((id) => !session.skills.has(id) && roster.all.some(({ skill }) => skill === id));
  if (added.length === 0) return;
  for (const id of added) session.skills.add(id);
  await adapter.detach("store which hooks are on", () =>
    adapter.ctx.storage.set(keyOf(session.id), [...session.skills]),
  );
}

export async function storedSkills(sessionID: string, { adapter }: HookRuntime): Promise<string[]> {
  const stored = await adapter.ctx.storage.get(keyOf(sessionID));
  return Array.isArray(stored) ? stored.map(String) : [];
}

export function forgetSkills(sessionID: string, { adapter }: HookRuntime): Promise<void> {
  return adapter.ctx.storage.remove(keyOf(sessionID));
}

function keyOf(sessionID: string): string {
  return `hooks/skills/${sessionID}`;
}
