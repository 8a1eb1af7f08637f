import { type Pattern, parseRegex, UnboundedRegex } from "./regex-syntax.ts";

// A plugin's expression never runs on the runtime's engine. That one backtracks, so `.*.*.*.*!` stalls the whole
// server, and Bun gives up on `(\w+)+!|rm` with a silent "no match". RE2 lacks the lookarounds that authors use.

const mostParts = 5000;

/** A place in the expression. With a `leaf` or a `look` it is left only where that fits. */
interface State {
  readonly next: State[];
  readonly leaf?: RegExp;
  readonly look?: Machine & { readonly negated: boolean };
}

interface Machine {
  readonly start: State;
  /** A lookahead runs from the end of the text, so that one pass finds each place where it holds. */
  readonly backwards: boolean;
}

const matched: State = { next: [] };

/** As `regex.test`, in a time that grows with the text times the expression. Throws an `UnboundedRegex`. */
export function linearTest({ source, flags }: RegExp): (text: string) => boolean {
  let parts = 0;
  const checkSize = (size: number): void => {
    if (size > mostParts) throw new UnboundedRegex(`has more than ${mostParts} parts, counting repeats`);
  };

  const build = (pattern: Pattern, next: State, backwards: boolean): State => {
    checkSize(++parts);
    switch (pattern.kind) {
      case "leaf":
        return { leaf: new RegExp(pattern.source, `${flags}y`), next: [next] };
      case "look": {
        const { inner, ahead, negated } = pattern;
        return { look: { start: build(inner, matched, ahead), backwards: ahead, negated }, next: [next] };
      }
      case "choice": {
        const chain = (branch: readonly Pattern[]): State =>
          (backwards ? branch : branch.toReversed()).reduce((after, part) => build(part, after, backwards), next);
        return { next: pattern.branches.map(chain) };
      }
      case "repeat": {
        const { inner, least, most } = pattern;
        let state: State = { next: [next] };
        if (most === Infinity) state.next.push(build(inner, state, backwards));
        else for (let left = most - least; left > 0; left--) state = { next: [next, build(inner, state, backwards)] };
        for (let left = least; left > 0; left--) state = build(inner, state, backwards);
        return state;
      }
    }
  };

  checkSize(source.length);
  const machine = { start: build(parseRegex(source), matched, false), backwards: false };
  return (text) => matchEnds(machine, text, new Map()).includes(1);
}

/** Follows all the ways through a machine side by side. The result is 1 at each offset where a match ends. */
function matchEnds(machine: Machine, text: string, known: Map<Machine, Uint8Array>): Uint8Array {
  const { start, backwards } = machine;
  const ends = new Uint8Array(text.length + 1);
  const visitedAt = new Map<State, number>();
  let moved: State[] = [];
  for (let at = backwards ? text.length : 0; at >= 0 && at <= text.length; at += backwards ? -1 : 1) {
    const pending = [start, ...moved];
    moved = [];
    for (let state = pending.pop(); state; state = pending.pop()) {
      if (visitedAt.get(state) === at) continue;
      visitedAt.set(state, at);
      const { leaf, look, next } = state;
      if (state === matched) ends[at] = 1;
      else if (look) {
        const holds = (known.get(look) ?? matchEnds(look, text, known))[at] === 1;
        if (holds !== look.negated) pending.push(...next);
      } else if (!leaf || widthAt(leaf, text, at) === 0) pending.push(...next);
      else if (widthAt(leaf, text, backwards ? at - 1 : at) === 1) moved.push(...next);
    }
  }
  known.set(machine, ends);
  return ends;
}

/** 1 for a character that fits, 0 for an anchor that holds, and otherwise -1. */
function widthAt(leaf: RegExp, text: string, at: number): number {
  leaf.lastIndex = at;
  return at >= 0 && leaf.test(text) ? leaf.lastIndex - at : -1;
}
