import { compact } from "../../engine/values.ts";
import type { Adapter } from "../adapter.ts";
import type { Limit } from "./limit.ts";

// The limits of what was invoked since the user's last message. They are stored, since a turn can outlast a reload.

export function limitsInForce(sessionID: string, { ctx, sessions }: Adapter): Promise<readonly Limit[]> {
  const state = sessions.of(sessionID);
  state.limits ??= ctx.storage.get(keyOf(sessionID)).then((stored) => (Array.isArray(stored) ? stored : []));
  return state.limits;
}

/** Each change starts from the result of the last, so that calls which run at once lose none. */
export async function changeLimits(
  sessionID: string,
  adapter: Adapter,
  change: { add: readonly Limit[]; keep: boolean },
): Promise<void> {
  const earlier = limitsInForce(sessionID, adapter);
  const added = change.add.map(({ id, deniedTools }) => compact({ id, deniedTools }));
  const later = earlier.then(async (limits) => {
    const kept = change.keep ? limits.filter(({ id }) => !added.some((limit) => limit.id === id)) : [];
    const all = [...kept, ...added];
    if (all.length + limits.length > 0)
      await adapter.detach("store tool limits", () => storeLimits(sessionID, all, adapter));
    return all;
  });
  adapter.sessions.of(sessionID).limits = later;
  await later;
}

export function storeLimits(sessionID: string, limits: readonly Limit[], { ctx: { storage } }: Adapter): Promise<void> {
  const key = keyOf(sessionID);
  return limits.length > 0 ? storage.set(key, JSON.parse(JSON.stringify(limits))) : storage.remove(key);
}

function keyOf(sessionID: string): string {
  return `limits/v1/${sessionID}`;
}
