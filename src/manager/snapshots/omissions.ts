import { readFileSync } from "node:fs";
import { isInside } from "../../catalog/files/containment.ts";
import { relativeWithSlashes } from "../../catalog/files/slashes.ts";
import { shellWord } from "../../catalog/remedies/shell-word.ts";
import { parseJson } from "../../documents/json.ts";
import { limits } from "../../engine/limits.ts";
import { isRecord } from "../../engine/values.ts";
import type { Diagnostic } from "../../generated/catalog.ts";
import { someOf } from "../../report/text.ts";
import type { Package } from "../sources/package.ts";
import type { SourceFile, Survey } from "./survey.ts";

const pathsShown = 5;

/** What the snapshot at `home` lacks that its plugin may need. */
export function omissionsOf({ name, site }: Package, survey: Survey, home: string): Diagnostic[] {
  const submodules = site.tree
    .submodules()
    .filter((path) => isInside(site.directory, path))
    .map((path) => relativeWithSlashes(site.directory, path))
    .filter((folder) => !survey.files.some(({ path }) => path.startsWith(`${folder}/`)));
  const pointers = survey.files.filter(isLargeFilePointer).map(({ path }) => path);
  const manifests = survey.files.filter(
    ({ path }) => path === "package.json" && !survey.folders.includes("node_modules"),
  );

  const warn = (rule: string, paths: readonly string[], message: string, remedy: string): Diagnostic[] =>
    paths.length === 0
      ? []
      : [
          {
            rule: `packages/${rule}`,
            severity: "warning",
            plugin: name,
            message: `${message}: ${someOf(paths, pathsShown)}.`,
            remedy,
          },
        ];
  return [
    ...warn(
      "link",
      survey.leftOut,
      "Left out links that dangle or lead outside the source",
      "If the plugin needs them, put their targets in the source.",
    ),
    ...warn(
      "submodule",
      submodules,
      "Git submodules are not fetched",
      'If the plugin needs them, run "git clone --recurse-submodules" and install that folder.',
    ),
    ...warn(
      "large-file",
      pointers,
      "Files in Git LFS are not fetched",
      "If the plugin needs them, clone it with Git LFS and install that folder.",
    ),
    ...warn(
      "npm",
      manifests.flatMap(dependenciesIn),
      "Its npm dependencies are not installed",
      `If its servers or scripts need them, run this now and after each update: npm install --omit=dev --ignore-scripts --no-package-lock --prefix ${shellWord(home)}`,
    ),
  ];
}

function isLargeFilePointer({ from, seen }: SourceFile): boolean {
  return seen.size > 120 && seen.size < 140 && readFileSync(from, "utf8").startsWith("version https://git-lfs.");
}

function dependenciesIn({ from, seen }: SourceFile): string[] {
  const manifest =
    seen.size > limits.fileBytes ? undefined : parseJson(new TextDecoder().decode(readFileSync(from))).document?.value;
  return isRecord(manifest) && isRecord(manifest.dependencies) ? Object.keys(manifest.dependencies) : [];
}
