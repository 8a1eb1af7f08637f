import { isPath, keysOf } from "../../src/engine/select.ts";
import { asList, isRecord } from "../../src/engine/values.ts";
import type { DialectFile, Projection } from "../../src/generated/dialect.ts";
import { didYouMean } from "../../src/report/suggest.ts";
import { pathsIn } from "./consistency.ts";
import { choose } from "./mistakes.ts";
import { common, type MappingReader, type Problem } from "./reader.ts";
import type { FieldTree, Schemas } from "./schemas.ts";

/** A format's dialect with what it inherits. */
export function compileDialect(folder: string, reader: MappingReader, schemas: Schemas): DialectFile | undefined {
  const path = `${folder}/dialect.yaml`;
  const file = reader.has(path) ? reader.read(path, "DialectFile") : undefined;
  if (!file) return undefined;
  const parent: DialectFile | undefined =
    file.extends === undefined ? {} : reader.readParent(file, file.extends, "DialectFile");
  if (!parent) return undefined;
  const dialect: DialectFile = {
    ...parent,
    ...file,
    payload: { ...parent.payload, ...file.payload },
    replies: { ...parent.replies, ...file.replies },
    events: { ...parent.events },
  };
  for (const [name, event] of Object.entries(file.events ?? {})) {
    const inherited = parent.events?.[name];
    Object.assign(dialect.events ?? {}, {
      [name]: { ...inherited, ...event, payload: { ...inherited?.payload, ...event.payload } },
    });
  }
  if (file.borrows !== undefined && !reader.has(file.borrows)) {
    const fix = choose(
      file.borrows,
      reader.list().filter((name) => name !== common),
    );
    reader.report([[file, ["borrows"], `There is no format ${file.borrows} to borrow from. ${fix}`]]);
  }
  reader.report([parent, file].flatMap((written) => problemsOf(written, dialect, schemas)));
  return dialect;
}

/** The faults of one file, as a part of the whole `dialect`. */
function problemsOf(written: DialectFile, dialect: DialectFile, schemas: Schemas): Problem[] {
  const { events = {}, replies = {}, payload, environment, shellEnvironment } = written;
  const facts = schemas.fieldsOf(["dialect.schema.json#/$defs/Facts"]);
  const verdict = schemas.fieldsOf(["dialect.schema.json#/$defs/Verdict"]);
  const contracts = Object.values(events);
  const projections = [
    payload,
    environment,
    shellEnvironment,
    ...contracts.flatMap((event) => [event.payload, event.environment]),
  ].filter((projection) => projection !== undefined);
  const factProblems = (part: object, key: string, picks: Projection[string]): Problem[] =>
    pathsOf(picks)
      .filter((path) => !isKnown(keysOf(path), facts))
      .map((path) => {
        const fix = didYouMean(path, pathsIn(facts, "$.")).trim() || choose(path, [...facts.keys()]);
        return [part, [key], `${path} is no fact. ${fix}`];
      });
  const replyNames = Object.keys(dialect.replies ?? {});
  return [
    ...projections.flatMap((part) => Object.entries(part).flatMap(([key, picks]) => factProblems(part, key, picks))),
    ...contracts.flatMap((event) => factProblems(event, "matches", event.matches ?? [])),
    ...Object.values(replies).flatMap((reply) =>
      Object.keys(reply)
        .filter((key) => !verdict.has(key))
        .map((key): Problem => [reply, [key], `A verdict has no \`${key}\`. ${choose(key, [...verdict.keys()])}`]),
    ),
    ...Object.entries(events).flatMap(([name, event]): Problem[] => {
      const { at, unsupported, reads = [] } = dialect.events?.[name] ?? event;
      const unknown = (event.reads ?? []).filter((reply) => reads.includes(reply) && !replyNames.includes(reply));
      const faults = [
        ...(!at === !unsupported ? ["Give it either `at` or `unsupported`."] : []),
        ...unknown.map(
          (reply) => `\`replies\` has no \`${reply}\`. ${didYouMean(reply, replyNames).trim() || "Add it."}`,
        ),
      ];
      return faults.map((fault) => [event, [], fault]);
    }),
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
