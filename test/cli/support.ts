import { onTestFinished } from "vitest";
import type { Environment } from "../../scripts/host/environment.ts";
import { Location } from "../../scripts/host/location.ts";
import { startServer } from "../../scripts/host/server.ts";

/** A real OpenCode in `directory`, for a test that needs a home or an environment of its own. */
export async function openCodeIn(directory: string, home: string, env?: Environment): Promise<Location> {
  const server = await startServer({ home, env });
  onTestFinished(() => server.stop());
  return new Location(server, directory);
}
