import { type Alias, isAlias, isMap, isScalar, type ParsedNode, type Scalar, type YAMLMap } from "yaml";
import { limits } from "../engine/limits.ts";
import type { SyntaxProblem } from "./document.ts";
import { aliasesTooLarge, nestedTooDeep } from "./limit-error.ts";
import { type Location, withLineFeeds } from "./location.ts";
import { parseYamlSyntax, type YamlSyntax } from "./yaml-syntax.ts";

/** A JSON value with the line of each of its parts. */
export interface Tree extends Location {
  readonly value: unknown;
  readonly children?: ReadonlyMap<string, Tree>;
  /** The text of a collection in brackets that holds something. */
  readonly written?: string;
}

/** A repeated key is the one problem that still leaves a tree, in which the last repeat wins. */
export type YamlResult =
  { readonly tree: Tree; readonly problem?: never } | { readonly tree?: Tree; readonly problem: SyntaxProblem };

export function mappingTree(line: number, children: ReadonlyMap<string, Tree>): Tree {
  // Unlike assignment, fromEntries makes `__proto__` an ordinary key.
  return { line, children, value: Object.fromEntries(Array.from(children, ([key, { value }]) => [key, value])) };
}

export function listTree(line: number, items: readonly Tree[]): Tree {
  const children = new Map(items.map((item, index) => [String(index), item]));
  return { line, children, value: items.map(({ value }) => value) };
}

export function isMapping({ value, children }: Tree): boolean {
  return children !== undefined && !Array.isArray(value);
}

/** Reads the YAML of one file, whole or piece by piece, under one budget for aliases. */
export class YamlReader {
  private readonly budget = { aliasBytes: limits.frontmatterBytes };

  read(text: string, firstLine: number): YamlResult {
    const syntax = parseYamlSyntax(withLineFeeds(text), firstLine);
    if (syntax.problem) return { problem: syntax.problem };
    const builder = new TreeBuilder(syntax, this.budget);
    const tree = builder.build(syntax.root, syntax.lineAt(syntax.root?.range[0] ?? 0), 0);
    if (builder.strayAlias) return { problem: builder.strayAlias };
    return builder.repeatedKey ? { tree, problem: builder.repeatedKey } : { tree };
  }
}

class TreeBuilder {
  strayAlias?: SyntaxProblem;
  repeatedKey?: SyntaxProblem;
  private readonly anchors = new Map<string, ParsedNode>();
  private readonly targets = new Map<Alias, ParsedNode | undefined>();
  private openAliases = 0;

  constructor(
    private readonly syntax: YamlSyntax,
    private readonly budget: { aliasBytes: number },
  ) {}

  build(node: ParsedNode | null, line: number, depth: number): Tree {
    if (!node) return { line, value: null };
    if (isAlias(node)) return this.expand(node, line, depth);
    if (node.anchor && this.openAliases === 0) this.anchors.set(node.anchor, node);
    if (isScalar(node)) return { line, value: this.scalar(node) };
    if (depth >= limits.nesting) throw nestedTooDeep(line);
    const written = node.flow && node.items.length > 0 ? this.sourceOf(node) : undefined;
    if (isMap(node)) return { ...this.mapping(node, line, depth + 1), written };
    const items = node.items.map((item) => this.build(item, this.lineOf(item), depth + 1));
    return { ...listTree(line, items), written };
  }

  private expand(alias: Alias.Parsed, line: number, depth: number): Tree {
    // An anchor can be defined again, so an alias keeps the target that it had where it was written.
    if (!this.targets.has(alias)) this.targets.set(alias, this.anchors.get(alias.source));
    const target = this.targets.get(alias);
    if (!target) {
      this.strayAlias ??= {
        line: this.lineOf(alias),
        message: "A value starts with *, which YAML reads as an alias.",
        remedy: "Put the whole value in quotes.",
      };
      return { line, value: null };
    }
    this.budget.aliasBytes -= target.range[1] - target.range[0];
    if (this.budget.aliasBytes < 0) throw aliasesTooLarge(line);
    this.openAliases++;
    const tree = this.build(target, line, depth);
    this.openAliases--;
    return tree;
  }

  private mapping(node: YAMLMap.Parsed, line: number, depth: number): Tree {
    const children = new Map<string, Tree>();
    const merged: Tree[] = [];
    for (const pair of node.items) {
      const keyLine = this.lineOf(pair.key);
      const { value: keyValue } = this.build(pair.key, keyLine, depth);
      const key = typeof keyValue === "string" ? keyValue : this.sourceOf(pair.key);
      const child = this.build(pair.value, keyLine, depth);
      const bases = key === "<<" && this.sourceOf(pair.key) === key ? mergeBases(child) : undefined;
      if (bases) {
        for (const base of bases) merged.push(base);
        continue;
      }
      if (children.has(key)) {
        this.repeatedKey ??= { line: keyLine, message: "A key is repeated.", remedy: "Keep only one of them." };
      }
      children.set(key, child);
    }
    for (const [key, child] of merged.flatMap((base) => [...(base.children ?? [])])) {
      if (!children.has(key)) children.set(key, child);
    }
    return mappingTree(line, children);
  }

  /** Keeps what the author wrote wherever YAML's reading would lose it: `#f00`, `!important`, `1.10`, `007`. */
  private scalar({ value, source, tag, range }: Scalar.Parsed): unknown {
    if (tag && /^!./.test(tag)) return `${tag} ${source}`.trimEnd();
    if (typeof value === "number") return String(value) === source ? value : source;
    if (value !== null || source !== "") return value;
    const hashWord = /[ \t]*(#[^\s#]+)(?:[ \t]+#.*|[ \t]*)$/my;
    hashWord.lastIndex = range[0];
    return hashWord.exec(this.syntax.text)?.[1] ?? null;
  }

  private lineOf(node: ParsedNode): number {
    return this.syntax.lineAt(node.range[0]);
  }

  private sourceOf({ range }: ParsedNode): string {
    return this.syntax.text.slice(range[0], range[1]);
  }
}

/** The mappings that a `<<` key merges in, when its value is one or a list of them. */
function mergeBases(tree: Tree): Tree[] | undefined {
  const bases = Array.isArray(tree.value) ? [...(tree.children?.values() ?? [])] : [tree];
  return bases.every(isMapping) ? bases : undefined;
}
