import { convert } from "../engine/converters.ts";
import { looseEntry, pick, project } from "../engine/projection.ts";
import { asList, compact, isRecord, own } from "../engine/values.ts";
import type { DialectFile, Rename, ToolContract } from "../generated/dialect.ts";

// OpenCode's tools in a vendor's words, and back.

export type Input = Readonly<Record<string, unknown>>;

export interface Tool {
  readonly id: string;
  /** For an MCP tool. With `plugin`, the name is the one that this plugin gives its server. */
  readonly server?: { readonly name: string; readonly plugin?: string; readonly tool: string };
}

export interface Result {
  readonly output: unknown;
  /** What the model reads. */
  readonly text: string;
}

export function splitsPatches(dialect: DialectFile): boolean {
  return !dialect.tools?.patch;
}

/** The tools that a call can look like to a dialect's hooks. */
export function viewedTools(tool: Tool, dialect: DialectFile): Tool[] {
  if (tool.id !== "patch" || !splitsPatches(dialect)) return [tool];
  return ["edit", "write", ...(dialect.tools?.delete ? ["delete"] : [])].map((id) => ({ id }));
}

/** The vendor's name, then its aliases. A tool that the vendor lacks keeps its own. */
export function namesOf({ id, server }: Tool, { tools, mcp }: DialectFile): string[] {
  if (!server || !mcp) {
    const contract = own(tools, id);
    return contract ? [contract.name, ...(contract.aliases ?? [])] : [id];
  }
  const parts: Record<string, unknown> = {
    plugin: server.plugin,
    server: convert(server.name, asList(mcp.server)),
    tool: server.tool,
  };
  return mcp.names
    .filter((spelling) => server.plugin !== undefined || !spelling.includes("{plugin}"))
    .map((spelling) => spelling.replace(/\{(\w+)\}/g, (_, part: string) => String(parts[part])));
}

export function contractOf({ id, server }: Tool, { tools, mcp }: DialectFile): Omit<ToolContract, "name"> {
  return (server ? mcp : own(tools, id)) ?? {};
}

export function vendorInput(input: Input, renames: ToolContract["input"]): Input {
  if (!renames) return input;
  const pairs = Object.entries(renames).map(([vendorKey, written]) => {
    const rename = spelledOut(written);
    return [
      vendorKey,
      "value" in rename
        ? rename.value
        : translate(input[rename.key], rename.negate, Object.entries(rename.values ?? {})),
    ];
  });
  return compact(Object.fromEntries(pairs));
}

/** A hook's new input replaces the keys that it was shown. The others stay. */
export function hostInput(updated: Input, original: Input, renames: ToolContract["input"]): Input {
  if (!renames) return updated;
  const pairs = Object.entries(renames).flatMap(([vendorKey, written]) => {
    const rename = spelledOut(written);
    if ("value" in rename) return [];
    const reversed = Object.entries(rename.values ?? {}).map(([host, vendor]): [string, string] => [vendor, host]);
    return [[rename.key, translate(updated[vendorKey], rename.negate, reversed)]];
  });
  return compact({ ...original, ...Object.fromEntries(pairs) });
}

export function vendorOutput(input: Input, { output, text }: Result, shape: ToolContract["output"]): unknown {
  const entry = looseEntry({ input, output, text, blocks: [{ type: "text", text }] });
  if (shape === undefined) return text;
  return typeof shape === "string" ? pick(shape, entry) : project(shape, entry);
}

/** What the model should read of an output that a hook has replaced. */
export function textOfOutput(output: unknown, path?: string): string {
  const value =
    (path && pick(path, looseEntry(output))) ??
    (isRecord(output) && Array.isArray(output.content) ? output.content : output);
  if (typeof value === "string") return value;
  const isBlocks = Array.isArray(value) && value.every((block) => isRecord(block) && typeof block.type === "string");
  return isBlocks ? value.flatMap(({ text }) => text ?? []).join("\n") : (JSON.stringify(value) ?? "");
}

function spelledOut(rename: Rename): Exclude<Rename, string> {
  return typeof rename === "string" ? { key: rename } : rename;
}

function translate(
  value: unknown,
  negate: boolean | undefined,
  pairs: readonly (readonly [string, string])[],
): unknown {
  if (negate && typeof value === "boolean") return !value;
  return pairs.find(([from]) => from === value)?.[1] ?? value;
}
