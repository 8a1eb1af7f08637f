import type { KeyPath } from "../engine/values.ts";

/** Where a value stands, in a tree of the same shape as the value. */
export interface Location {
  readonly line: number;
  readonly children?: ReadonlyMap<string, Location>;
}

export function lineOfPath(root: Location, path: KeyPath): number {
  let nearest = root;
  for (const key of path) {
    const child = nearest.children?.get(String(key));
    if (!child) break;
    nearest = child;
  }
  return nearest.line;
}

export function splitLines(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

export function withLineFeeds(text: string): string {
  // `replace` needs far more memory for each line.
  return text.includes("\r") ? splitLines(text).join("\n") : text;
}

export function lineOfOffset(text: string, offset: number): number {
  const before = text.slice(0, offset);
  const lineBreak = /\r\n?|\n/g;
  let line = 1;
  while (lineBreak.test(before)) line++;
  return line;
}
