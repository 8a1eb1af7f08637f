/** A regular expression, taken apart as far as its leaves: a character, a class or an anchor. */
export type Pattern =
  | { readonly kind: "leaf"; readonly source: string }
  | { readonly kind: "choice"; readonly branches: readonly (readonly Pattern[])[] }
  | { readonly kind: "repeat"; readonly inner: Pattern; readonly least: number; readonly most: number }
  | { readonly kind: "look"; readonly inner: Pattern; readonly ahead: boolean; readonly negated: boolean };

/** The expression is valid, but no bound holds for its cost. The message finishes the sentence "It ...". */
export class UnboundedRegex extends Error {}

const escaped = String.raw`\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|c[a-zA-Z]|0[0-7]{0,2}|k<|[^])`;
const opener = String.raw`\((?:\?(?:<?[=!]|<[^>]+>|[a-z-]*:))?`;
const quantifier = String.raw`(?:[*+?]|\{\d+,?\d*\})\??`;
const token = new RegExp(String.raw`${escaped}|\[(?:\\[^]|[^\]\\])*\]|${opener}|${quantifier}|[^]`, "g");

/** `source` must be valid without the flags `u` and `v`. */
export function parseRegex(source: string): Pattern {
  const tokens = (source.match(token) ?? []).toReversed();

  /** Reads up to the bracket that closes a group. `wrap` puts a leaf under the flags of the groups around it. */
  const choice = (wrap: (leaf: string) => string): Pattern => {
    const branches: Pattern[][] = [];
    let branch: Pattern[] = [];
    for (let next = tokens.pop(); next !== undefined && next !== ")"; next = tokens.pop()) {
      const bounds = boundsOf(next);
      const inner = bounds && branch.pop();
      if (inner) branch.push({ kind: "repeat", inner, ...bounds });
      else if (next.startsWith("(")) branch.push(group(next, wrap));
      else if (next !== "|") branch.push(leaf(next, wrap));
      else {
        branches.push(branch);
        branch = [];
      }
    }
    return { kind: "choice", branches: [...branches, branch] };
  };

  const group = (opening: string, wrap: (leaf: string) => string): Pattern => {
    const inner = choice(/[a-z-]:$/.test(opening) ? (text) => wrap(`${opening}${text})`) : wrap);
    const isLook = /[=!]$/.test(opening);
    return isLook ? { kind: "look", inner, ahead: !opening.includes("<"), negated: opening.endsWith("!") } : inner;
  };

  return choice((text) => text);
}

function leaf(text: string, wrap: (leaf: string) => string): Pattern {
  if (/^\\(?:[1-9]|k<)/.test(text)) throw new UnboundedRegex("refers back to a group");
  return { kind: "leaf", source: wrap(text) };
}

function boundsOf(text: string): { least: number; most: number } | undefined {
  const [, mark, least, comma, most] = /^(?:([*+?])|\{(\d+)(,?)(\d*)\})/.exec(text) ?? [];
  if (mark) return { least: mark === "+" ? 1 : 0, most: mark === "?" ? 1 : Infinity };
  return least === undefined ? undefined : { least: Number(least), most: Number(comma ? most || Infinity : least) };
}
