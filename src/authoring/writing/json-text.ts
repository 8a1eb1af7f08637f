import { isDeepStrictEqual } from "node:util";
import { type Node, parseTree } from "jsonc-parser";
import { isRecord } from "../../engine/values.ts";

// The parser's own `modify` would reformat the lines around each change, and parse the file again for each.

interface Style {
  readonly lineEnd: string;
  /** One level of indentation. */
  readonly step: string;
}

/** A key and its value, or an item of a list. */
interface Member {
  /** Tells which old member a new one continues. */
  readonly identity: string;
  readonly key?: string;
  readonly value: unknown;
}

export function newJson(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}

/** Valid JSON text, changed to hold `value`. What it already holds keeps its order and its spelling. */
export function editJson(text: string, value: unknown): string {
  const source = text.replace(/^\uFEFF/, " ");
  const root = parseTree(source);
  if (!root) return newJson(value);
  const style = { lineEnd: /\r?\n/.exec(text)?.[0] ?? "\n", step: /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  " };
  const edited = new Editor(text, style).rewrite(root, JSON.parse(source), value, "");
  return text.slice(0, root.offset) + edited + text.slice(endOf(root));
}

class Editor {
  constructor(
    private readonly text: string,
    private readonly style: Style,
  ) {}

  /** `indent` is that of the node's line. Without one, the node shares its line with its siblings. */
  rewrite(node: Node, before: unknown, after: unknown, indent: string | undefined): string {
    const { text } = this;
    if (isDeepStrictEqual(before, after)) return text.slice(node.offset, endOf(node));
    const children = node.children ?? [];
    const members = membersOf(after);
    const [first, last] = [children[0], children.at(-1)];
    if (!first || !last || members.length === 0 || Array.isArray(before) !== Array.isArray(after)) {
      return this.spell(after, indent);
    }

    // Of a key that is written twice, the last counts.
    const old = new Map(membersOf(before).map((member) => [member.identity, member.value]));
    const places = new Map(
      (Array.isArray(before) ? membersOf(before).map(({ identity }) => identity) : children.map(keyOf)).map(
        (identity, index) => [identity, index],
      ),
    );
    const placeOf = ({ identity }: Member): number => places.get(identity) ?? children.length;
    // JavaScript puts a key such as "1" first, whatever the file's order.
    if (!Array.isArray(after)) members.sort((a, b) => placeOf(a) - placeOf(b));

    const opening = this.gapBefore(first);
    const between = first === last ? opening || " " : this.gapBefore(last).replace(/^\s*?(?=\r?\n[ \t]*$)/, "");
    const parts = members.map((member, index) => {
      const child = children[placeOf(member)];
      const gap = index === 0 ? opening : child && child !== first ? this.gapBefore(child) : between;
      const inner = /\n([ \t]*)$/.exec(gap)?.[1];
      const label = member.key === undefined ? "" : `${JSON.stringify(member.key)}: `;
      if (!child) return gap + label + this.spell(member.value, inner);
      const valueNode = (child.type === "property" && child.children?.[1]) || child;
      const value = this.rewrite(valueNode, old.get(member.identity), member.value, inner);
      return gap + text.slice(child.offset, valueNode.offset) + value;
    });
    return text.charAt(node.offset) + parts.join(",") + text.slice(endOf(last), endOf(node));
  }

  private spell(value: unknown, indent: string | undefined): string {
    if (indent === undefined) return JSON.stringify(value);
    return JSON.stringify(value, undefined, this.style.step).replaceAll("\n", this.style.lineEnd + indent);
  }

  private gapBefore({ offset }: Node): string {
    let start = offset;
    while (/\s/.test(this.text.charAt(start - 1))) start--;
    return this.text.slice(start, offset);
  }
}

/** An item goes by its name where it has one, so that removing one does not disturb those after it. */
function membersOf(container: unknown): Member[] {
  if (isRecord(container)) return Object.entries(container).map(([key, value]) => ({ identity: key, key, value }));
  const seen = new Map<string, number>();
  return (Array.isArray(container) ? container : []).map((value) => {
    const name = isRecord(value) ? String(value.name) : "";
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return { identity: `${seen.get(name)} ${name}`, value };
  });
}

function keyOf(property: Node): string {
  return property.children?.[0]?.value;
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}
