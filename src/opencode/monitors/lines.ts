import { stripVTControlCharacters } from "node:util";
import { clip } from "../../report/text.ts";

export interface Batch {
  readonly lines: readonly string[];
  /** How many earlier lines there was no room for. */
  readonly dropped: number;
}

const mostLines = 20;
const longestLine = 500;
/** Colour codes take room in a line until it is whole. */
const longestRawLine = 4 * longestLine;

/** The latest lines of a stream, in bounded memory. */
export class Lines {
  private lines: string[] = [];
  private dropped = 0;
  private unfinished = "";

  get isEmpty(): boolean {
    return this.lines.length === 0;
  }

  write(text: string): void {
    const parts = (this.unfinished + text).split("\n");
    this.unfinished = (parts.pop() ?? "").slice(0, longestRawLine);
    const all = [...this.lines, ...parts.filter((line) => line.trim() !== "")];
    this.dropped += Math.max(all.length - mostLines, 0);
    this.lines = all.slice(-mostLines).map((line) => line.slice(0, longestRawLine));
  }

  take(): Batch {
    const lines = this.lines.splice(0).map((line) => clip(stripVTControlCharacters(line).trim(), longestLine));
    const batch = { lines, dropped: this.dropped };
    this.dropped = 0;
    return batch;
  }
}
