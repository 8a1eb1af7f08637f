import type { Converter, Lookup } from "../generated/mapping.ts";
import { asList, compact, isRecord, mapValues, own } from "./values.ts";

/** Thrown by a converter or bridge. Its message finishes the sentence "`field` ...", and never quotes the value. */
export class InvalidValue extends Error {}

const flags: Readonly<Record<string, boolean>> = {
  true: true,
  yes: true,
  on: true,
  1: true,
  false: false,
  no: false,
  off: false,
  0: false,
};

/** Applies converters in order. An undefined result means that the row writes nothing. */
export function convert(value: unknown, converters: readonly Converter[]): unknown {
  return converters.reduce((result, converter) => (result === undefined ? result : step(result, converter)), value);
}

function step(value: unknown, converter: Converter): unknown {
  // A blank list is an empty one; any other blank value is as good as absent.
  if (typeof converter === "object" && "list" in converter) {
    const items = typeof value === "string" ? [withoutListBrackets(value)] : asList(value ?? []);
    return items.flatMap((item) => split(String(item), converter.list === "words" ? /[\s,]/ : /[\n,]/));
  }
  if (value === null) return undefined;
  if (converter === "text") return toText(value);
  if (converter === "flag") return toFlag(value);
  if (converter === "json") return JSON.stringify(value);
  if (converter === "negate") return !value;
  if ("join" in converter) return asList(value).join(converter.join);
  if ("scale" in converter) return Math.round(Number(value) * converter.scale);
  if ("lookup" in converter) return eachItem(value, (item) => lookUp(item, converter));
  return eachItem(value, (item) => String(item).replace(new RegExp(converter.replace, "gu"), converter.with));
}

function eachItem(value: unknown, change: (item: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map(change).filter((item) => item !== undefined);
  if (!isRecord(value)) return change(value);
  const changed = compact(mapValues(value, change));
  return Object.keys(changed).length > 0 ? changed : undefined;
}

function toText(value: unknown): string | undefined {
  if (isRecord(value)) return undefined;
  // YAML reads the hint `[file]` as a list, though its author meant the brackets.
  const text = Array.isArray(value) ? `[${value.join(", ")}]` : String(value).trim();
  return text || undefined;
}

function toFlag(value: unknown): boolean {
  const flag = own(flags, String(value).trim().toLowerCase());
  if (flag === undefined) throw new InvalidValue("must be true or false");
  return flag;
}

function lookUp(item: unknown, { lookup, miss }: Lookup): unknown {
  const found = own(lookup, String(item).toLowerCase());
  if (found !== undefined || miss === "skip") return found;
  if (miss === "keep") return item;
  throw new InvalidValue(`must be one of ${Object.keys(lookup).join(", ")}`);
}

/** `[*.ts, *.js]` is a list, though not to YAML. The brackets of `[a-z]*.[ch]` are no pair. */
function withoutListBrackets(text: string): string {
  const inside = /^\[(.*)\]$/s.exec(text)?.[1];
  return inside === undefined || /^[^[]*\]/.test(inside) ? text : inside;
}

/** Splits at separators outside brackets, which keeps `Run(git add:*)` and `*.{ts,tsx}` whole. */
function split(text: string, separator: RegExp): string[] {
  const items: string[] = [];
  let depth = 0;
  let start = 0;
  for (let index = 0; index < text.length; index++) {
    const character = text.charAt(index);
    if ("({".includes(character)) depth++;
    else if (")}".includes(character)) depth = Math.max(0, depth - 1);
    else if (depth === 0 && separator.test(character)) {
      items.push(text.slice(start, index));
      start = index + 1;
    }
  }
  items.push(text.slice(start));
  return items.map((item) => item.trim().replace(/^(["'])(.*)\1$/s, "$2")).filter(Boolean);
}
