import { resolveUserPath } from "../../catalog/places.ts";
import { isRecord } from "../../engine/values.ts";

/** A text field of a tool's input, which OpenCode validates only after the hooks have seen it. */
export function textField(input: unknown, key: string): string | undefined {
  const value = isRecord(input) ? input[key] : undefined;
  return typeof value === "string" ? value : undefined;
}

/** The absolute path that a file tool's input names. */
export function pathOf(input: unknown, directory: string): string | undefined {
  const path = textField(input, "path");
  return path === undefined ? undefined : resolveUserPath(path, directory, process.env);
}
