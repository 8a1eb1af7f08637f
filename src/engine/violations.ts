import type { ErrorObject } from "ajv";
import type { KeyPath } from "./values.ts";

/** A place where a value breaks its schema. */
export interface Violation {
  readonly path: KeyPath;
  readonly cause: "missing" | "unknown" | "wrong";
  /** Finishes the sentence "`field` ...", and never quotes the value. */
  readonly reason: string;
  /** For an unknown key, the keys that are known in its place. */
  readonly known?: readonly string[];
}

export interface Validator {
  (value: unknown): boolean;
  errors?: ErrorObject[] | null;
}

export const typeNames: Readonly<Record<string, string>> = {
  string: "text",
  number: "a number",
  integer: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
};

export function violationsOf(validator: Validator, value: unknown): Violation[] {
  if (validator(value)) return [];
  const errors = (validator.errors ?? []).filter(({ keyword }) => keyword !== "if" && keyword !== "propertyNames");
  // A failed choice speaks for its branches, each of which has errors of its own. The outermost comes last.
  const choices = new Map(
    errors.filter(({ keyword }) => keyword === "anyOf").map((error) => [error.instancePath, error]),
  );
  return errors.filter((error) => !isBranchOf(choices, error)).map(toViolation);
}

function isBranchOf(choices: ReadonlyMap<string, ErrorObject>, error: ErrorObject): boolean {
  const steps = error.instancePath.split("/");
  return steps.some((_, index) => (choices.get(steps.slice(0, index + 1).join("/")) ?? error) !== error);
}

export function pathOf({ instancePath }: ErrorObject): string[] {
  return instancePath
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}

function toViolation(error: ErrorObject): Violation {
  const { keyword, params, propertyName, parentSchema } = error;
  const path = pathOf(error);

  if (keyword === "required" || keyword === "dependentRequired") {
    return { path: [...path, params.missingProperty], cause: "missing", reason: "is missing" };
  }
  const unknownKey = params.additionalProperty ?? params.unevaluatedProperty ?? propertyName;
  if (unknownKey !== undefined) {
    const known = params.allowedValues ?? Object.keys(parentSchema?.properties ?? {});
    return { path: [...path, unknownKey], cause: "unknown", reason: "is not allowed", known };
  }
  return { path, cause: "wrong", reason: reasonFor(error) };
}

/** A schema whose keywords would not explain themselves says what it expects in its `description`. */
function reasonFor({ keyword, params, parentSchema }: ErrorObject): string {
  switch (keyword) {
    case "type":
      return `must be ${describeTypes([params.type].flat())}`;
    case "enum":
      return `must be one of ${params.allowedValues.join(", ")}`;
    case "const":
      return `must be ${params.allowedValue}`;
    case "minLength":
    case "minItems":
      return "must not be empty";
    case "maxLength":
      return `must be at most ${params.limit} characters long`;
    case "minimum":
      return `must be at least ${params.limit}`;
    case "maximum":
      return `must be at most ${params.limit}`;
    case "false schema":
      return "is not allowed here";
    default:
      return parentSchema?.description ? `must be ${parentSchema.description}` : "is not valid";
  }
}

/** Scalars after the first type are only other ways to write it. */
function describeTypes(types: readonly string[]): string {
  const distinct = types.filter((type, index) => index === 0 || type === "array" || type === "object");
  return distinct.map((type) => typeNames[type]).join(" or ");
}
