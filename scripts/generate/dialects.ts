import { isPath, keysOf } from "../../src/engine/select.ts";
import { asList, isRecord } from "../../src/engine/values.ts";
import type { DialectFile, Projection } from "../../src/generated/dialect.ts";
import type { MappingReader } from "./reader.ts";
import type { FieldTree, Schemas } from "./schemas.ts";

/** A format's dialect with what it inherits. */
export function compileDialect(folder: string, reader: MappingReader, schemas: Schemas): DialectFile | undefined {
  const path = `${folder}/dialect.yaml`;
  const file = reader.has(path) ? reader.read(path, "DialectFile") : undefined;
  if (!file) return undefined;
  const parent = file.extends === undefined ? {} : reader.read(`common/${file.extends}.yaml`, "DialectFile");
  const dialect: DialectFile = {
    ...parent,
    ...file,
    payload: { ...parent?.payload, ...file.payload },
    replies: { ...parent?.replies, ...file.replies },
    events: { ...parent?.events },
  };
  for (const [name, event] of Object.entries(file.events ?? {})) {
    const inherited = parent?.events?.[name];
    Object.assign(dialect.events ?? {}, {
      [name]: { ...inherited, ...event, payload: { ...inherited?.payload, ...event.payload } },
    });
  }
  if (file.borrows !== undefined && !reader.has(file.borrows))
    reader.complain(path, `There is no format ${file.borrows} to borrow from.`);
  for (const problem of problemsOf(dialect, schemas)) reader.complain(path, problem);
  return dialect;
}

function problemsOf(
  { events = {}, replies = {}, payload, environment, shellEnvironment }: DialectFile,
  schemas: Schemas,
): string[] {
  const facts = schemas.fieldsOf(["dialect.schema.json#/$defs/Facts"]);
  const verdict = schemas.fieldsOf(["dialect.schema.json#/$defs/Verdict"]);
  const contracts = Object.values(events);
  const picks = [
    ...[
      payload,
      environment,
      shellEnvironment,
      ...contracts.flatMap((event) => [event.payload, event.environment]),
    ].flatMap((projection) => Object.values(projection ?? {})),
    ...contracts.flatMap(({ matches }) => matches ?? []),
  ];
  return [
    ...picks
      .flatMap(pathsOf)
      .filter((path) => !isKnown(keysOf(path), facts))
      .map((path) => `${path} is no fact. Use one of: ${[...facts.keys()].join(", ")}.`),
    ...Object.values(replies)
      .flatMap(Object.keys)
      .filter((key) => !verdict.has(key))
      .map((key) => `A verdict has no \`${key}\`. Use one of: ${[...verdict.keys()].join(", ")}.`),
    ...Object.entries(events).flatMap(([name, { at, unsupported, reads = [] }]) => [
      ...(!at === !unsupported ? [`Give the event ${name} either \`at\` or \`unsupported\`.`] : []),
      ...reads
        .filter((reply) => !replies[reply])
        .map((reply) => `The event ${name} reads \`${reply}\`. Add that to \`replies\`.`),
    ]),
  ];
}

export function pathsOf(picks: Projection[string]): string[] {
  return asList(picks)
    .flatMap((pick) => (isRecord(pick) ? ("from" in pick ? asList(pick.from) : []) : [pick]))
    .map(String)
    .filter(isPath);
}

function isKnown([key, ...rest]: readonly string[], tree: FieldTree): boolean {
  const child = key === undefined ? undefined : (tree.get(key) ?? tree.get("*"));
  return key === undefined || (child !== undefined && isKnown(rest, child));
}
