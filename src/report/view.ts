import { isAbsolute, join, relative, sep } from "node:path";
import { hang, printable, wrap } from "./text.ts";

export type Tone = "strong" | "faint" | "good" | "caution" | "bad";

export interface Layout {
  /** Columns to wrap at. Absent, each item stays on one line, as `grep` wants it. */
  readonly width?: number;
  /** Absent, the text is plain. */
  readonly style?: (tone: Tone, text: string) => string;
}

/** Where a report will be read. */
export interface View extends Layout {
  /** Paths inside it are shown relative to it. */
  readonly directory: string;
  readonly home: string;
  /** Folds nothing. */
  readonly verbose?: boolean;
  /** A sentence on how to see what a long report folds away. */
  readonly unfoldHint?: string;
}

const narrowestColumn = 24;

export function paint(layout: Layout, tone: Tone, text: string): string {
  return layout.style && text !== "" ? layout.style(tone, text) : text;
}

/** The columns left for text after an indent. */
export function room(layout: Layout, indent: number): number {
  return (layout.width ?? Number.POSITIVE_INFINITY) - indent;
}

/** A label, then text that wraps beside it. */
export function labelled(layout: Layout, label: string, tone: Tone, text: string): string {
  return hang(paint(layout, tone, label), label.length, wrap(text, room(layout, label.length)));
}

/** Rows in aligned columns, of which the last wraps. The first row is the heading. */
export function table(layout: Layout, rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(printable));
  const widths = (cells[0] ?? []).map((_, column) => Math.max(...cells.map((row) => row[column]?.length ?? 0)));
  return cells
    .map((row, index) => {
      const lead = row
        .slice(0, -1)
        .map((cell, column) => `${cell.padEnd(widths[column] ?? 0)}  `)
        .join("");
      const last = wrap(row.at(-1) ?? "", Math.max(room(layout, lead.length), narrowestColumn));
      const line = hang(lead, lead.length, last).trimEnd();
      return index === 0 ? paint(layout, "strong", line) : line;
    })
    .join("\n");
}

/** Labels with their texts beside them. One with no text is left out. */
export function facts(layout: Layout, rows: readonly (readonly [label: string, text: string])[], indent = ""): string {
  const shown = rows.filter(([, text]) => text !== "");
  const column = Math.max(...shown.map(([label]) => label.length));
  return shown.map(([label, text]) => labelled(layout, `${indent}${label.padEnd(column)}  `, "faint", text)).join("\n");
}

/** Sentences, each wrapped and on a line of its own. Empty ones are left out. */
export function sentences(layout: Layout, ...texts: readonly string[]): string {
  return texts.flatMap((text) => (text === "" ? [] : wrap(printable(text), room(layout, 0)))).join("\n");
}

export function shortPath(view: View, path: string): string {
  if (!isAbsolute(path)) return printable(path);
  const fromHome = within(view.home, path);
  // Seen from the home folder or above it, `~` says more than a relative path.
  const prefersHome = fromHome !== undefined && within(view.directory, view.home) !== undefined;
  const fromHere = prefersHome ? undefined : within(view.directory, path);
  if (fromHere !== undefined) return printable(fromHere || ".");
  return printable(fromHome === undefined ? path : join("~", fromHome));
}

export function place(view: View, file: string, line: number | undefined): string {
  return shortPath(view, file) + (line === undefined ? "" : `:${line}`);
}

/** The end of a path that would not fit on a line beside `margin` other columns. A verbose report keeps it whole. */
export function elided(view: View, path: string, margin: number): string {
  const width = room(view, margin);
  return view.verbose || path.length <= width ? path : `...${path.slice(3 - width).replace(/^[^/\\]*(?=[/\\])/, "")}`;
}

function within(folder: string, path: string): string | undefined {
  const rest = relative(folder, path);
  return rest.split(sep)[0] === ".." || isAbsolute(rest) ? undefined : rest;
}
