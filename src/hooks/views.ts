import { resolveUserPath } from "../catalog/places.ts";
import type { DialectFile } from "../generated/dialect.ts";
import { addition, type FileChange, hunkCount, parsePatch, replacement, sideOf, writePatch } from "./patch.ts";
import { contractOf, hostInput, type Input, type Result, splitsPatches, type Tool, vendorInput } from "./tools.ts";

export interface Call {
  readonly id: string;
  readonly tool: Tool;
  readonly input: Input;
  readonly result?: Result;
}

/** A call, or one file of a patch, as a dialect's hooks see it. */
export interface View {
  readonly callId: string;
  readonly tool: Tool;
  /** Under OpenCode's keys, with absolute paths. */
  readonly native: Input;
  readonly input: Input;
  /** The whole call's input with a hook's new one applied. Throws when that cannot be done. */
  rewrite(updated: Input): Input;
}

export function viewsOf(call: Call, dialect: DialectFile, directory: string): View[] {
  const view = (callId: string, tool: Tool, own: Input, apply: (next: Input, native: Input) => Input): View => {
    const native = tool.server ? own : withAbsolutePaths(own, directory);
    const renames = contractOf(tool, dialect).input;
    if (tool.id !== "patch" && Object.values(renames ?? {}).includes("patchText")) {
      const shown = { patchText: writePatch([changeOf(tool.id, native)]) };
      const rewrite = (updated: Input): Input => ({
        ...native,
        ...editIn(String(hostInput(updated, {}, renames).patchText), tool.id, native),
      });
      return { callId, tool, native, input: vendorInput(shown, renames), rewrite };
    }
    return {
      callId,
      tool,
      native,
      input: vendorInput(native, renames),
      rewrite: (updated) => apply(hostInput(updated, native, renames), native),
    };
  };
  if (call.tool.id !== "patch" || !splitsPatches(dialect))
    return [view(call.id, call.tool, call.input, (next) => next)];

  // The views share this list, so that new inputs for several files add up.
  const changes = parsePatch(String(call.input.patchText));
  return changes.flatMap((change, index) =>
    [change.path, ...(change.movedTo ? [change.movedTo] : [])].map((path, side) => {
      const [id, input] = callOf(change, path, dialect);
      return view(`${call.id}-${index}-${side}`, { id }, input, (next, native) => {
        changes[index] = revised(change, next, native);
        return { ...call.input, patchText: writePatch(changes) };
      });
    }),
  );
}

function callOf(change: FileChange, path: string, dialect: DialectFile): [id: string, input: Input] {
  if (change.action === "Add") return ["write", { path, content: `${sideOf(change, "+")}\n` }];
  if (change.action === "Delete" && dialect.tools?.delete) return ["delete", { path }];
  return ["edit", { path, oldString: sideOf(change, "-"), newString: sideOf(change, "+") }];
}

function changeOf(id: string, { path, content = "", oldString = "", newString = "" }: Input): FileChange {
  return id === "write"
    ? addition(String(path), String(content))
    : replacement(String(path), String(oldString), String(newString));
}

function revised(change: FileChange, next: Input, native: Input): FileChange {
  const isSame = (...keys: string[]): boolean => keys.every((key) => next[key] === native[key]);
  if (Object.keys(native).some((key) => typeof next[key] !== "string"))
    throw new Error("it lacks a field that the patch needs");
  if (isSame("path", "content", "oldString", "newString")) return change;
  if (change.movedTo) throw new Error("the patch moves that file");
  if (isSame("content", "oldString", "newString")) return { ...change, path: String(next.path) };
  if (change.action === "Add") return changeOf("write", next);
  if (hunkCount(change) !== 1) throw new Error("the patch does not change that file in exactly one place");
  const { lines, ...rest } = changeOf("edit", next);
  // These say where in the file the hunk belongs.
  const anchors = (mark: string): string[] => change.lines.filter((line) => line.startsWith(mark));
  return { ...rest, lines: [...anchors("@@"), ...lines.slice(anchors("@@").length > 0 ? 1 : 0), ...anchors("***")] };
}

/** The `edit` or `write` that a hook's patch stands for. */
function editIn(patchText: string, id: string, native: Input): Input {
  if (patchText === writePatch([changeOf(id, native)])) return {};
  const [change, another] = parsePatch(patchText);
  const [newId, input] = change ? callOf(change, change.path, {}) : [];
  if (
    !change ||
    !input ||
    another ||
    newId !== id ||
    change.movedTo ||
    hunkCount(change) > 1 ||
    change.action === "Delete"
  ) {
    throw new Error(`the new patch is more than one ${id}`);
  }
  return input;
}

function withAbsolutePaths(input: Input, directory: string): Input {
  const paths = ["path", "workdir"].flatMap((key) => {
    const value = input[key];
    return typeof value === "string" ? [[key, resolveUserPath(value, directory, process.env)]] : [];
  });
  return { ...input, ...Object.fromEntries(paths) };
}
