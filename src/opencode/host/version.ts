import type { Plugin } from "@opencode/plugin";

/** Such a host has no instruction entries, and checks less of what goes out to the web. */
export function isBefore22({ version }: Plugin.Context["app"]): boolean {
  return version.localeCompare("2.2", "en", { numeric: true }) < 0;
}
