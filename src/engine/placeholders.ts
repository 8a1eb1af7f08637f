import type { VariableKind } from "../generated/mapping.ts";
import type { Format } from "./mapping.ts";
import { mapStrings } from "./values.ts";

/** One thing that the text inside `${...}` can stand for. */
export interface Reference {
  readonly kind: VariableKind;
  /** For an option or an environment variable, which one. */
  readonly name: string;
  /** What follows `:-`. */
  readonly fallback?: string;
}

const placeholder = /\$\{([^{}]+)\}/g;
const namedVariable = /^([A-Za-z_]\w*)(?::-(.*))?$/s;
/** Behind a prefix, a hyphen or a dot cannot be a shell's syntax, so it is part of the name. */
const prefixedVariable = /^([\w.-]+)(?::-(.*))?$/s;

/** Replaces placeholders in every string of `value`, in one pass. Those that `resolve` declines stay as written. */
export function expand<Value>(value: Value, resolve: (inner: string) => string | undefined): Value {
  return mapStrings(value, (text) => expandText(text, resolve));
}

/** `replace` would hold every match in memory at once. */
function expandText(text: string, resolve: (inner: string) => string | undefined): string {
  if (!text.includes("${")) return text;
  let done = "";
  let from = 0;
  for (const { 0: written, 1: inner = "", index } of text.matchAll(placeholder)) {
    const value = resolve(inner);
    if (value === undefined) continue;
    done += text.slice(from, index) + value;
    from = index + written.length;
  }
  return done + text.slice(from);
}

/** What a format lets `${inner}` mean in a field that expands `allowed`, in that order. */
export function referencesTo(inner: string, format: Format, allowed: readonly VariableKind[]): Reference[] {
  return allowed.flatMap((kind) =>
    (format.variables?.[kind] ?? []).flatMap((spelling): Reference[] => {
      if (!spelling.endsWith("*")) return spelling === inner ? [{ kind, name: inner }] : [];
      const prefix = spelling.slice(0, -1);
      const syntax = prefix ? prefixedVariable : namedVariable;
      const [, name, fallback] = (inner.startsWith(prefix) && syntax.exec(inner.slice(prefix.length))) || [];
      return name === undefined ? [] : [{ kind, name, fallback }];
    }),
  );
}
