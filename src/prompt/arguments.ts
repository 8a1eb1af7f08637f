import type { ArgumentStyle, Prompt } from "../generated/catalog.ts";
import type { Slot, Value } from "./slot.ts";
import { splitAtQuotes, splitShellLike } from "./words.ts";

interface Style {
  /** Finds, in order, the placeholders of the body that this typed text replaces. */
  readonly slots: (prompt: Prompt, typed: string) => Slot[];
  /** Introduces typed text that no placeholder took. */
  readonly label: (prompt: Prompt) => string;
  /** How typed text reads outside an injection. */
  readonly inProse: (text: string) => string;
  /** Space around the body, and around the result, is dropped. */
  readonly trims?: boolean;
}

export const argumentStyles: Record<ArgumentStyle, Style> = {
  "zero-based": { slots: zeroBasedSlots, label: () => "ARGUMENTS: ", inProse: defuse },
  "one-based": { slots: oneBasedSlots, label: () => "", inProse: (text) => text, trims: true },
  whole: { slots: wholeTextSlots, label: ({ id }) => `/${id} `, inProse: (text) => text },
  appended: { slots: () => [], label: () => "ARGUMENTS: ", inProse: (text) => text },
};

const longestName = 64;
const awkIdiomReach = 80;

function typedValue(words: readonly string[], text: string = words.join(" ")): Value {
  return { origin: "typed", text, words };
}

/** Keeps typed text from looking like an injection to the model. */
function defuse(text: string): string {
  return text.replace(/(?<=!)(?=`)|(?<=`)(?=!)/g, " ").replace(/(?<!\S)!/g, "\\!");
}

/** In a script, all the typed text is one word. */
function wholeTextSlots({ body }: Prompt, typed: string): Slot[] {
  return Array.from(body.matchAll(/\{\{args\}\}/g), ({ 0: written, index: start }) => ({
    start,
    end: start + written.length,
    ...typedValue(typed ? [typed] : []),
  }));
}

function oneBasedSlots({ body }: Prompt, typed: string): Slot[] {
  const words = splitAtQuotes(typed);
  const matches = [...body.matchAll(/\$(?:ARGUMENTS|([1-9]\d*))/g)];
  const highest = matches.reduce((most, [, position = 0]) => Math.max(most, Number(position)), 0);
  const all = typedValue(words, typed);
  const rest = typedValue(words.slice(highest - 1));

  const valueAt = (position: number): Value =>
    position === highest ? rest : typedValue(words.slice(position - 1, position));
  return matches.map(({ 0: written, 1: position, index: start }) => ({
    start,
    end: start + written.length,
    ...(position === undefined ? all : valueAt(Number(position))),
  }));
}

function zeroBasedSlots({ body, argumentNames = [] }: Prompt, typed: string): Slot[] {
  const words = splitShellLike(typed);
  const nameAt = nameFinder(body, argumentNames);
  const builtIn = /\$(?:ARGUMENTS(?:\[(\d+)\])?|(\d+)(?!\w))/y;
  const slots: Slot[] = [];

  for (let start = body.indexOf("$"); start >= 0; start = body.indexOf("$", start + 1)) {
    builtIn.lastIndex = start;
    const named = nameAt(start + 1);
    const [written, subscript, digits] = named ? [`$${named.name}`] : (builtIn.exec(body) ?? []);
    if (written === undefined) continue;

    const end = start + written.length;
    const position = subscript ?? digits;
    if (body[start - 1] === "\\" && body[start - 2] !== "\\") {
      slots.push({ start: start - 1, end, text: written });
    } else if (named) {
      slots.push({ start, end, ...typedValue(words.slice(named.position, named.position + 1)) });
    } else if (position === undefined) {
      slots.push({ start, end, ...typedValue(words, typed) });
    } else {
      const word = words[Number(position)];
      if (word === undefined || (digits !== undefined && meansSomethingElse(body, start, end))) continue;
      slots.push({ start, end, ...typedValue([word]) });
    }
  }
  return slots;
}

/** Whether a `$N` is a price, an amount in a currency or a field that awk prints. */
function meansSomethingElse(body: string, start: number, end: number): boolean {
  const before = body.slice(Math.max(0, start - awkIdiomReach), start);
  const after = body.slice(end, end + awkIdiomReach);
  return (
    /^0\d/.test(body.slice(start + 1, end)) ||
    /^(?:\.\d|,\d{3})/.test(after) ||
    /(?<!\w)[A-Z]{1,2}$/.test(before.slice(-3)) ||
    (/^\s*\}\s*'/.test(after) && /awk\s+(?:-F\s*(?:'[^']*'|"[^"]*"|\S+)\s+)?'\s*\{\s*print\s+$/.test(before))
  );
}

interface NamedArgument {
  readonly name: string;
  readonly position: number;
}

/** Tries each length of name rather than each name, so that a long list of names costs no more than a short one. */
function nameFinder(body: string, names: readonly string[]): (at: number) => NamedArgument | undefined {
  const positions = new Map<string, number>();
  names.forEach((name, position) => {
    const usable = name.length <= longestName && /^[^\s`$\\]+$/.test(name) && /\D/.test(name);
    if (usable && !positions.has(name)) positions.set(name, position);
  });
  const lengths = [...new Set(Array.from(positions.keys(), (name) => name.length))].sort((a, b) => b - a);
  const initials = new Set(Array.from(positions.keys(), (name) => name[0]));

  return (at) => {
    if (!initials.has(body[at])) return undefined;
    for (const length of lengths) {
      const name = body.slice(at, at + length);
      const position = positions.get(name);
      if (position !== undefined && !/[\w[]/.test(body.charAt(at + name.length))) return { name, position };
    }
    return undefined;
  };
}
