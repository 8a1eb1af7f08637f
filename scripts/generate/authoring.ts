import type { Format } from "../../src/engine/mapping.ts";
import { keysOf } from "../../src/engine/select.ts";
import type { AuthoringFile, Template } from "../../src/generated/authoring.ts";
import type { Projection } from "../../src/generated/dialect.ts";
import type { Kind } from "../../src/generated/mapping.ts";
import { pathsOf } from "./dialects.ts";
import { choose } from "./mistakes.ts";
import { common, type MappingReader, type Problem } from "./reader.ts";
import type { Schemas } from "./schemas.ts";

/** Each format's authoring.yaml, by `<format>/<version>`. */
export type AuthoringFiles = Record<string, AuthoringFile>;

export function compileAuthoring(formats: readonly Format[], reader: MappingReader, schemas: Schemas): AuthoringFiles {
  const files: AuthoringFiles = {};
  for (const format of formats) {
    const folder = `${format.name}/${format.version}`;
    const path = `${folder}/authoring.yaml`;
    const file = reader.has(path) ? reader.read(path, "AuthoringFile") : undefined;
    if (!file) continue;
    files[folder] = file;
    reader.report([...missingPlaces(file, format), ...unknownFacts(file, schemas), ...unknownFormats(file, reader)]);
  }
  return files;
}

/** A section names no file: it writes where the format's own tables read. */
function missingPlaces(file: AuthoringFile, { manifest, tables }: Format): Problem[] {
  const { scaffold, copies, marketplace } = file;
  const needs: [section: string, isUsed: unknown, kind: Kind][] = [
    ["scaffold", scaffold, "manifest"],
    ["scaffold", scaffold, "skills"],
    ["copies.manifest", copies, "manifest"],
    ["copies.server", copies?.server, "mcp"],
    ["marketplace", marketplace, "marketplace"],
  ];
  return needs.flatMap(([section, isUsed, kind]): Problem[] => {
    const isManifest = kind === "manifest";
    if (!isUsed || (isManifest ? manifest?.paths : tables[kind]?.locate.default)?.length) return [];
    const place = isManifest ? "`manifest.paths` in format.yaml" : `\`locate.default\` in ${kind}.yaml`;
    return [[file, section.split("."), `\`${section}\` has nowhere to write. Add ${place}.`]];
  });
}

function unknownFacts({ scaffold, copies, marketplace }: AuthoringFile, schemas: Schemas): Problem[] {
  const projectionsOf = (template?: Template): (Projection | undefined)[] => [template?.fields, template?.defaults];
  const readers: [projections: (Projection | undefined)[], facts: string[]][] = [
    [
      [scaffold?.manifest, scaffold?.skill],
      ["name", "description"],
    ],
    [projectionsOf(copies?.server), [...schemas.fieldsOf(["catalog.schema.json#/$defs/ServerFields"]).keys()]],
    [[marketplace?.header], ["name", "description", "owner"]],
    [projectionsOf(marketplace?.entry), ["name", "description", "version"]],
    [[marketplace?.source], ["path", "rootedPath"]],
  ];
  return readers.flatMap(([projections, facts]) =>
    projections.flatMap((projection = {}) =>
      Object.entries(projection).flatMap(([key, picks]) =>
        pathsOf(picks)
          .map((path) => keysOf(path)[0] ?? "")
          .filter((fact) => !facts.includes(fact))
          .map((fact): Problem => [projection, [key], `$.${fact} is no fact here. ${choose(fact, facts)}`]),
      ),
    ),
  );
}

function unknownFormats({ host }: AuthoringFile, reader: MappingReader): Problem[] {
  if (!host) return [];
  const known = ["self", ...reader.list().filter((name) => name !== common)];
  return host.manifests
    .filter((name) => !known.includes(name))
    .map((name) => [host, ["manifests"], `There is no format ${name}. ${choose(name, known)}`]);
}
