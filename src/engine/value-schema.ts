import { isDeepStrictEqual } from "node:util";
import type { ValueSchema } from "../generated/catalog.ts";
import { isRecord, own } from "./values.ts";
import { typeNames } from "./violations.ts";

// A plugin's own schema is interpreted, since a validator would compile it into code.

/** Reads text as the type that a schema wants, where it can be: a list has commas, and an object is JSON. */
export function fromText(value: unknown, { type, items = {} }: ValueSchema): unknown {
  if (Array.isArray(value)) return value.map((item) => fromText(item, items));
  if (typeof value !== "string") return value;
  switch (type) {
    case "array":
      return fromText(value === "" ? [] : value.split(","), { items });
    case "number":
    case "integer":
      return value.trim() !== "" && Number.isFinite(Number(value)) ? Number(value) : value;
    case "boolean":
    case "object":
      return jsonOrText(value);
    default:
      return value;
  }
}

/** How a value breaks a schema. It finishes the sentence "The option ...", and never quotes the value. */
export function mismatchOf(value: unknown, schema: ValueSchema): string | undefined {
  const { type, minimum, maximum, exclusiveMinimum, exclusiveMaximum } = schema;
  if (type && !hasType(value, type)) return `must be ${typeNames[type]}`;
  if (schema.const !== undefined && !isDeepStrictEqual(value, schema.const)) return `must be ${spell(schema.const)}`;
  if (schema.enum && !schema.enum.some((choice) => isDeepStrictEqual(value, choice))) {
    return `must be one of ${schema.enum.map(spell).join(", ")}`;
  }

  if (typeof value === "number") {
    if (exclusiveMinimum !== undefined && value <= exclusiveMinimum) return `must be more than ${exclusiveMinimum}`;
    if (exclusiveMaximum !== undefined && value >= exclusiveMaximum) return `must be less than ${exclusiveMaximum}`;
    return outOfRange("must be", value, minimum, maximum);
  }
  const length = "must have a length of";
  if (typeof value === "string") return outOfRange(length, [...value].length, schema.minLength, schema.maxLength);
  if (Array.isArray(value)) {
    return outOfRange(length, value.length, schema.minItems, schema.maxItems) ?? itemMismatch(value, schema);
  }
  return isRecord(value) ? propertyMismatch(value, schema) : undefined;
}

function itemMismatch(list: readonly unknown[], { items = {} }: ValueSchema): string | undefined {
  const mismatch = list.map((item) => mismatchOf(item, items)).find(Boolean);
  return mismatch && `has an item that ${mismatch}`;
}

function propertyMismatch(record: Record<string, unknown>, schema: ValueSchema): string | undefined {
  const missing = schema.required?.find((key) => own(record, key) === undefined);
  if (missing !== undefined) return `must have the key ${missing}`;
  for (const [key, property] of Object.entries(schema.properties ?? {})) {
    const mismatch = own(record, key) !== undefined && mismatchOf(record[key], property);
    if (mismatch) return `has a key ${key} that ${mismatch}`;
  }
  return undefined;
}

function outOfRange(lead: string, size: number, least = size, most = size): string | undefined {
  if (size < least) return `${lead} at least ${least}`;
  return size > most ? `${lead} at most ${most}` : undefined;
}

function hasType(value: unknown, type: string): boolean {
  if (type === "integer") return Number.isInteger(value);
  if (type === "array") return Array.isArray(value);
  return type === "object" ? isRecord(value) : typeof value === type;
}

function spell(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
