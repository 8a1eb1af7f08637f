import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { CommandInvocation } from "@opencode/plugin/promise/command";
import { isInside, resolvesInside } from "../../catalog/files/containment.ts";
import { relativeWithSlashes, withSlashes } from "../../catalog/files/slashes.ts";
import { resolveUserPath } from "../../catalog/places.ts";
import type { Plugin } from "../../generated/catalog.ts";
import type { Attachment } from "../../prompt/render.ts";
import { shortPath } from "../../report/view.ts";
import type { Adapter } from "../adapter.ts";
import { type Actor, permit } from "../host/permission.ts";

type UserFiles = NonNullable<CommandInvocation["prompt"]["files"]>;

interface Attached {
  readonly files: { uri: string; name: string }[];
  /** A sentence for the user about each file that exists but is not attached. */
  readonly leftOut: string[];
}

/** Resolves a prompt's `@path` references. OpenCode reads an attachment unchecked, so the read rules apply here. */
export async function attachFiles(
  adapter: Adapter,
  actor: Actor,
  plugin: Plugin,
  attachments: readonly Attachment[],
  usersOwn: UserFiles,
): Promise<Attached> {
  const attached: Attached = { files: [], leftOut: [] };
  const seen = new Set(usersOwn.flatMap(({ uri, mention }) => [uri, mention?.text]));
  for (const { path: written, origin } of attachments) {
    const path = resolveUserPath(written, adapter.directory, process.env);
    if (seen.has(`@${written}`) || !existsSync(path)) continue;
    const real = realpathSync.native(path);
    const stats = statSync(real);
    const uri = pathToFileURL(real).href;
    if (seen.has(uri) || !(stats.isFile() || stats.isDirectory())) continue;
    seen.add(uri);

    const name = shortPath(adapter.view, path);
    const isExternal = ![adapter.project, plugin.root].some((folder) => resolvesInside(folder, real));
    if (isExternal && origin === "plugin") {
      attached.leftOut.push(`${name} is not attached, since it is outside the project and the plugin.`);
      continue;
    }
    try {
      const folder = stats.isDirectory() ? real : dirname(real);
      if (isExternal) await permit(adapter, actor, "external_directory", [withSlashes(join(folder, "*"))]);
      await permit(adapter, actor, "read", [...new Set([path, real].map((file) => resourceOf(file, adapter)))]);
      attached.files.push({ uri, name });
    } catch {
      attached.leftOut.push(`${name} is not attached, since permission to read it was denied.`);
    }
  }
  return attached;
}

/** A path as OpenCode's own read tool puts it to the rules. */
function resourceOf(path: string, { directory, project }: Adapter): string {
  return isInside(project, path) ? relativeWithSlashes(directory, path) || "." : withSlashes(path);
}
