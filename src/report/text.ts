const lineBreaks = /[\t-\r\u0085\u2028\u2029]+/g;
const controls = /[\p{Cc}\p{Bidi_Control}]/gu;
/** What `JSON.stringify` leaves raw although a terminal acts on it. */
const controlsLeftInJson = /[\u007f-\u009f\u2028\u2029\p{Bidi_Control}]/gu;

/** Makes a plugin's text safe for a terminal: one line, with each control character spelled out. */
export function printable(text: string): string {
  return text.replace(lineBreaks, " ").replace(controls, unicodeEscape);
}

/** The same for text whose lines and tabs matter. */
export function printableLines(text: string): string {
  return text.replace(controls, (found, at: number) =>
    /^(?:[\t\n]|\r\n)/.test(text.slice(at, at + 2)) ? found : unicodeEscape(found),
  );
}

export function printableJson(value: unknown): string {
  return JSON.stringify(value, undefined, 2).replace(controlsLeftInJson, unicodeEscape);
}

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

/** `a, b and 3 more`. */
export function someOf(items: readonly string[], most: number): string {
  // "And 1 more" would take the room of the item that it hides.
  if (items.length <= most + 1) return items.join(", ");
  return `${items.slice(0, most).join(", ")} and ${items.length - most} more`;
}

/** Breaks text at spaces. A word longer than `width`, such as a path, stays whole so that it can be copied. */
export function wrap(text: string, width: number, space: string | RegExp = " "): string[] {
  const lines: string[] = [];
  let line: string | undefined;
  for (const word of text.split(space)) {
    if (line === undefined) line = word;
    else if (line.length + 1 + word.length <= width) line += ` ${word}`;
    else {
      lines.push(line);
      line = word;
    }
  }
  return [...lines, line ?? ""];
}

/** Breaks a list only after its commas. */
export function wrapList(text: string, width: number): string[] {
  return wrap(text, width, /(?<=,) /);
}

/** Puts `label` before the first line and indents the rest by `column`, the label's width on screen. */
export function hang(label: string, column: number, lines: readonly string[]): string {
  return label + lines.join(`\n${" ".repeat(column)}`);
}

export function paragraphs(...blocks: readonly string[]): string {
  return blocks.filter((block) => block !== "").join("\n\n");
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
