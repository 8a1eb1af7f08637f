import { delimiter, dirname } from "node:path";
import type { Executable } from "../../generated/catalog.ts";
import { safeId } from "../names.ts";
import { componentOf, type PluginReader } from "./reader.ts";

export function readExecutables(plugin: PluginReader): Executable[] {
  const executables = plugin.read("executables").map((draft) => ({
    ...componentOf(safeId(`${plugin.name}:${draft.fields.name}`), draft),
    folder: draft.match?.parent.path ?? dirname(draft.file),
  }));
  // The shell would take it for two folders, of which the second is relative.
  const split = executables.find(({ folder }) => folder.includes(delimiter));
  if (!split) return executables;
  const message = `This folder cannot be on the shell's PATH, since its path holds a "${delimiter}".`;
  return (
    plugin.refuse(
      "executables/path",
      { file: split.folder, line: 1 },
      message,
      "Move or rename the plugin's folder.",
    ) ?? []
  );
}
