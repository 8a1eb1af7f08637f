import { type Adapter, perAdapter } from "../adapter.ts";
import type { Watch } from "./watch.ts";

/** The monitors that have been started in a directory's sessions, until each has ended. */
export const watchesOf = perAdapter(() => new Set<Watch>());

export async function registerMonitors(adapter: Adapter): Promise<void> {
  const started = watchesOf(adapter);
  await adapter.ctx.session.hook("context", ({ sessionID }) => {
    for (const watch of started) if (watch.sessionID === sessionID) watch.isUnread = false;
  });
  adapter.beforeRescan.push(() => {
    for (const watch of started) watch.stop("plugins were rescanned");
  });
  adapter.beforeClose.push(async () => {
    for (const watch of started) watch.stop();
    await Promise.all([...started].map(({ ended }) => ended));
  });
}
