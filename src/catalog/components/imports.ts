import { posix } from "node:path";
import type { Position } from "../../engine/entry.ts";
import { limits } from "../../engine/limits.ts";
import { reportFault } from "../files/faults.ts";
import { readText } from "../files/read.ts";
import { relativeWithSlashes } from "../files/slashes.ts";
import type { PluginReader } from "./reader.ts";

/** Code comes first, so that an `@path` within it is passed over. */
const codeOrImport = /```[\s\S]*?```|`[^`\n]*`|(?<!\S)@([\p{L}.]\S*)/gu;
const deepestImport = 5;

/** Puts the plugin's files in place of the `@path`s that name them, each once. Nothing comes of too much text. */
export function withImports(body: string, position: Position, plugin: PluginReader): string | undefined {
  const { folder, findings } = plugin;
  const imported = new Set([position.file]);
  let size = body.length;

  const fill = (text: string, file: string, depth: number): string =>
    text.replace(codeOrImport, (written, path: string | undefined) => {
      if (path === undefined || depth >= deepestImport || size > limits.fileBytes) return written;
      const item = folder.find(posix.join(relativeWithSlashes(folder.path, file), "..", path));
      if (item?.type === "fault") reportFault(findings, item.fault, { file, line: 1 });
      else if (!item && path.startsWith("./")) reportMissing(path, file, plugin);
      if (item?.type !== "file" || imported.has(item.path)) return written;

      imported.add(item.path);
      const content = readText(folder, item, findings);
      size += content?.length ?? 0;
      return content === undefined ? written : fill(content, item.path, depth + 1);
    });

  const filled = fill(body, position.file, 0);
  if (size <= limits.fileBytes) return filled;
  const message = "With its imports this text is over the limit of 8 MiB, so it is refused.";
  return plugin.refuse("rules/too-large", position, message, "Import less.");
}

function reportMissing(path: string, file: string, plugin: PluginReader): void {
  const message = `The import ${path} does not exist.`;
  plugin.report({ rule: "files/missing", severity: "warning", file, message, remedy: "Correct or remove it." });
}
