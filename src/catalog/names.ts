import { createHash } from "node:crypto";
import { join } from "node:path";

/** Ids stand unescaped in prompts and terminals, so they hold nothing that either would act on. */
export function safeId(id: string): string {
  return id.normalize().replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}<>"]/gu, "-");
}

/** A server's id has no colon, since OpenCode builds the names of its tools from it. */
export function serverId(plugin: string, name: string): string {
  return safeId(`${plugin}-${name}`);
}

/** A rule may become a skill, so its name is kept apart from theirs. */
export const rulePrefix = "rule-";

/** A plugin's name also starts each of its ids, up to the first colon. */
export function safePluginName(name: string): string {
  return safeId(name).replace(/[/\\:]/g, "-");
}

/**
 * Where a plugin keeps its data: by name for people, and by location so that no namesake shares it. Users' data
 * lives at these paths, so another derivation needs a new version here and a migration.
 */
export function dataDirectoryFor(dataRoot: string, name: string, root: string): string {
  const digest = createHash("sha256").update(`${root}\0${name}`).digest("hex").slice(0, 12);
  return join(dataRoot, `${name.replace(/[^\w-]/g, "-").slice(0, 64)}-v1-${digest}`);
}
