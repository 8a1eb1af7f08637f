import { type Draft, positionOf } from "../../catalog/components/reader.ts";
import type { Folder } from "../../catalog/files/folder.ts";
import type { Findings } from "../../engine/entry.ts";
import type { ServerFields } from "../../generated/catalog.ts";
import type { VariableKind } from "../../generated/mapping.ts";
import type { Section } from "../formats.ts";

/** A server with all that its own format supplies spelt out: where its command is, where it starts, what it is told. */
export function launchFor(
  draft: Draft<ServerFields>,
  folder: Folder,
  { format, launcher }: Section<"copies">,
  { diagnostics }: Findings,
): ServerFields {
  const { command: written, args = [], cwd: stated, anchored, exports = [] } = draft.fields;
  if (written === undefined) return draft.fields;
  const variable = (kind: VariableKind): string | undefined =>
    format.variables?.[kind]?.map((name) => `\${${name}}`)[0];
  const root = anchored ? variable("plugin-root") : undefined;
  const rooted = (path: string): string =>
    root && path.startsWith("./") ? root + path.slice(1).replace(/^\/$/, "") : path;

  const exported = exports.flatMap((kind) =>
    (variable(kind) ? (draft.format.variables?.[kind] ?? []) : []).map((name) => [name, variable(kind)]),
  );
  const env = { ...draft.fields.env, ...Object.fromEntries(exported) };
  const [command, cwd] = [rooted(written), stated === undefined ? root : rooted(stated)];
  if (!launcher || cwd === undefined) return { ...draft.fields, command, env, cwd };

  const position = positionOf(draft, "cwd");
  // A launcher does not run on every system, so a server that shows no need of its folder does without.
  if (stated === undefined && !namesRelativePath(draft.fields, folder)) {
    diagnostics.push({
      rule: "build/project-folder",
      severity: "info",
      ...position,
      message: `${format.title} starts this server in the project's folder, not in the plugin's.`,
      remedy: "If that matters to it, give it a `cwd`.",
    });
    return { ...draft.fields, command, env };
  }
  const [program, ...words] = launcher;
  diagnostics.push({
    rule: "build/launcher",
    severity: "warning",
    ...position,
    message: `${format.title} cannot start a server in a folder, so the copy goes through ${program}, which not every system has.`,
    remedy: "To do without it, remove `cwd` and start each path with the plugin's root variable.",
  });
  return { ...draft.fields, command: program, args: [...words, cwd, command, ...args], env, cwd: undefined };
}

function namesRelativePath({ args = [], env = {} }: ServerFields, folder: Folder): boolean {
  return [...args, ...Object.values(env)]
    .map((word) => word.replace(/^-[\w-]+=/, ""))
    .some((word) => /^\.\.?(?:\/|$)/.test(word) || (word !== "" && (folder.find(word)?.type ?? "fault") !== "fault"));
}
