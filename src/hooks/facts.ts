import { readFileSync, statSync } from "node:fs";
import { limits } from "../engine/limits.ts";
import type { DialectFile, Facts } from "../generated/dialect.ts";
import { contractOf, namesOf, type Result, vendorOutput } from "./tools.ts";
import type { View } from "./views.ts";

export function toolFacts(
  { callId, tool, native, input }: View,
  result: Result | undefined,
  dialect: DialectFile,
): NonNullable<Facts["tool"]> {
  return {
    name: namesOf(tool, dialect)[0] ?? tool.id,
    callId,
    input,
    native,
    output: result && vendorOutput(native, result, contractOf(tool, dialect).output),
    text: result?.text,
    server: tool.server?.name,
    pluginServer: tool.server?.plugin === undefined ? undefined : [tool.server.plugin, tool.server.name],
    serverTool: tool.server?.tool,
    edits: [{ old_string: native.oldString ?? "", new_string: native.newString ?? native.content ?? "" }],
    // Few events ask for it.
    get content() {
      return textAt(String(native.path));
    },
  };
}

function textAt(path: string): string {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= limits.fileBytes ? readFileSync(path, "utf8") : "";
  } catch {
    return "";
  }
}
