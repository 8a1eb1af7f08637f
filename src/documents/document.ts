import type { KeyPath } from "../engine/values.ts";

/** A parsed file that still knows where each value stood. */
export interface Document {
  readonly value: unknown;
  /** The 1-based line of the key or item at `path`, else of its nearest ancestor. */
  line(path: KeyPath): number;
}

/** A Markdown file. `value` is its frontmatter, an empty object when there is none. */
export interface MarkdownDocument extends Document {
  readonly body: string;
  readonly bodyLine: number;
  /** The text of a field that YAML read as a collection because it is in brackets. */
  written(key: string): string | undefined;
  /** Why the frontmatter is missing or not valid YAML, when its fields had to be recovered. */
  readonly irregularity?: SyntaxProblem;
  /** Keys that are present but whose values could not be recovered. `value` omits them, and `line` finds them. */
  readonly unreadable: readonly string[];
}

export interface SyntaxProblem {
  readonly line: number;
  readonly message: string;
  readonly remedy: string;
}

export type Parsed<Result extends Document = Document> =
  | { readonly document: Result; readonly problem?: never }
  | {
      readonly document?: never;
      readonly problem: SyntaxProblem;
      /** What could be read in spite of the problem: enough to name a broken plugin, never to load it. */
      readonly partial?: unknown;
    };
