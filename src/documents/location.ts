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

export function lineOfOffset(text: string, offset: number): number {
  return splitLines(text.slice(0, offset)).length;
}
