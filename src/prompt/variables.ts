import type { Prompt } from "../generated/catalog.ts";
import type { Span, Value } from "./slot.ts";

export interface Session {
  readonly id: string;
  readonly effort?: string;
}

export type Variables = ReadonlyMap<string, string>;

export function sessionValues(prompt: Prompt, { id, effort = "medium" }: Session): Variables {
  const values = { session: id, effort };
  return new Map(Object.entries(prompt.sessionVariables).map(([name, kind]) => [name, values[kind]]));
}

/** Finds each `${name}` that has a value. */
export function variableSlots(text: string, variables: Variables): (Span & Value)[] {
  const slots: (Span & Value)[] = [];
  for (const { 0: written, 1: name = "", index: start } of text.matchAll(/\$\{([^${}]+)\}/g)) {
    const value = variables.get(name);
    if (value === undefined) continue;
    slots.push({ start, end: start + written.length, origin: "variable", text: value, words: value ? [value] : [] });
  }
  return slots;
}
