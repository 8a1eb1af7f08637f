import type { ErrorObject } from "ajv";
import { messageOf } from "../../src/engine/errors.ts";
import { isWithin } from "../../src/engine/select.ts";
import { isRecord, type KeyPath } from "../../src/engine/values.ts";
import { pathOf, type Validator, type Violation, violationsOf } from "../../src/engine/violations.ts";
import { didYouMean } from "../../src/report/suggest.ts";

/** One thing for a contributor to correct. */
export interface Mistake {
  readonly path: KeyPath;
  readonly message: string;
  /** What was probably meant, which accounts for a key that is missing beside it. */
  readonly meant?: readonly string[];
}

type KeysOf = (schema: unknown) => string[];

const ownKeys: KeysOf = (schema) => Object.keys((isRecord(schema) && schema.properties) || {});

/** The fix for a name that is not one of `choices`. */
export function choose(typed: string, choices: readonly string[]): string {
  return didYouMean(typed, choices).trim() || `Use one of: ${choices.join(", ")}.`;
}

/** Where a file breaks its schema, once for each cause. `keysOf` lists the keys that a schema allows. */
export function mistakesIn(validator: Validator, value: unknown, keysOf: KeysOf = ownKeys): Mistake[] {
  const violations = violationsOf(validator, value);
  const errors = validator.errors ?? [];
  const cut = errors.filter(isCutText).map(pathOf);
  const isIntact = ({ path }: Violation): boolean => !cut.some((part) => isWithin(path, part));
  const others = violations
    .filter((violation) => violation.cause !== "missing" && isIntact(violation))
    .flatMap((violation) => {
      const near = errors.filter((error) => isWithin(placeOf(error), violation.path.map(String)));
      return strayKey(near, keysOf) ?? (violation.cause === "wrong" ? wrongValue(violation, near) : []);
    });
  const isMisspelt = (path: KeyPath): boolean =>
    others.some(({ path: at, meant }) => meant?.some((key) => [...at.slice(0, -1), key].join() === path.join()));
  const missing = violations.filter(({ cause, path }) => cause === "missing" && !isMisspelt(path));
  return [
    ...cut.map((path) => ({ path, message: "A comma cuts this text short. Put it in quotes." })),
    ...others,
    ...missing.map(({ path }) => missingKey(path)),
  ];
}

/** Inside `{ }`, YAML ends a sentence at its comma, and takes the rest for a key with no value. */
function isCutText(error: ErrorObject): boolean {
  const key = keyOf(error);
  return key?.endsWith(".") === true && isRecord(error.data) && error.data[key] === null;
}

/** What the grammar cannot say about one part of a mapping file. */
export function mistakesInPart(part: Record<string, unknown>): Mistake[] {
  const patterns = [part.path && "matches", "with" in part && "replace", "exclude"].filter(
    (key) => typeof key === "string",
  );
  const capitals = Object.keys(part.miss && isRecord(part.lookup) ? part.lookup : {}).filter(
    (key) => key !== key.toLowerCase(),
  );
  return [
    ...patterns.flatMap((key) => {
      const fault = typeof part[key] === "string" && faultInPattern(part[key]);
      const message = `\`${key}\` is no regular expression (${fault}). Correct it, and put it in single quotes.`;
      return fault ? { path: [key], message } : [];
    }),
    ...capitals.map((key) => ({
      path: ["lookup", key],
      message: `Values are looked up in lower case, so \`${key}\` never matches. Write \`${key.toLowerCase()}\`.`,
    })),
  ];
}

function faultInPattern(pattern: string): string | undefined {
  try {
    return void new RegExp(pattern, "u");
  } catch (error) {
    return messageOf(error).split(": ").at(-1);
  }
}

/** A key that no branch of a choice knows. One bad row makes Ajv call its known siblings unevaluated, too. */
function strayKey(errors: readonly ErrorObject[], keysOf: KeysOf): Mistake | undefined {
  for (const error of errors) {
    const key = keyOf(error);
    if (key === undefined) continue;
    const rivals = errors.filter((other) => other.instancePath === error.instancePath && keyOf(other) !== undefined);
    const known = [
      ...new Set(rivals.flatMap(({ params, parentSchema }) => params.allowedValues ?? keysOf(parentSchema))),
    ];
    if (known.includes(key) || isAllowedElsewhere(error, errors)) continue;
    const path = placeOf(error);
    const fix = choose(
      key,
      known.filter((name) => !Object.hasOwn(Object(error.data), name)),
    );
    const meant = known.filter((name) => fix.includes(`"${name}"`));
    return { path, message: `\`${key}\` is not a known key. ${fix}`, meant };
  }
  return undefined;
}

/** A branch that lacks nothing but has a bad value raises no error about its keys, yet knows them. */
function isAllowedElsewhere(error: ErrorObject, errors: readonly ErrorObject[]): boolean {
  const place = placeOf(error).map(String);
  return errors.some(
    (other) =>
      (other.instancePath === error.instancePath && ownKeys(other.parentSchema).includes(keyOf(error) ?? "")) ||
      (other.instancePath !== error.instancePath && isWithin(pathOf(other), place)),
  );
}

function wrongValue({ path, reason }: Violation, errors: readonly ErrorObject[]): Mistake {
  // Of a failed choice, the branch that the author meant has all of their keys, and lacks one.
  const incomplete = errors.find(
    ({ keyword, data, parentSchema }) =>
      keyword === "required" &&
      Object.keys(data as object).length > 0 &&
      Object.keys(data as object).every((key) => ownKeys(parentSchema).includes(key) && key !== "path"),
  );
  if (incomplete) return missingKey([...pathOf(incomplete), incomplete.params.missingProperty]);

  const [word] = errors
    .filter(({ keyword, data }) => keyword === "enum" && typeof data === "string")
    .sort((a, b) => b.instancePath.length - a.instancePath.length);
  const isOnlyChoice =
    word && !errors.some(({ keyword, instancePath }) => keyword === "anyOf" && instancePath === word.instancePath);
  if (word && (isOnlyChoice || didYouMean(String(word.data), word.params.allowedValues))) {
    const at = pathOf(word);
    const fix = choose(String(word.data), word.params.allowedValues);
    return { path: at, message: `${nameOf(at)} cannot be \`${word.data}\`. ${fix}` };
  }
  return { path, message: `${nameOf(path)} ${reason}. Correct it.` };
}

function missingKey(path: KeyPath): Mistake {
  return { path, message: `${nameOf(path)} is missing. Add it.` };
}

function nameOf(path: KeyPath): string {
  const key = path.findLast((step) => Number.isNaN(Number(step)));
  if (key === undefined) return "The file";
  return key === path.at(-1) ? `\`${key}\`` : `An item of \`${key}\``;
}

function keyOf({ params, propertyName }: ErrorObject): string | undefined {
  return params.additionalProperty ?? params.unevaluatedProperty ?? propertyName;
}

function placeOf(error: ErrorObject): KeyPath {
  const key = keyOf(error);
  return key === undefined ? pathOf(error) : [...pathOf(error), key];
}
