import { anyMarkedWord } from "./plugins.ts";
import type { Traces } from "./project.ts";

/** What a visit must leave, or the absence of another's words would prove nothing. */
const expected: Record<keyof Traces, readonly string[]> = {
  model: ["skill", "command", "agent", "rule", "glob", "style", "context", "variable", "server"],
  user: ["notice", "skill", "agent"],
  programs: ["hook", "monitor", "server"],
};

/** Plugins' texts must bear the mark `files`, and options and secrets the mark `settings`. */
export function faultsIn(traces: Traces, files: string, settings: string): string[] {
  const secret = `secret-${settings}`;
  const fromSettings = {
    model: [`option-${settings}`],
    user: [`option-${settings}`],
    programs: [`hook-got-${secret}`, `server-got-${secret}`],
  };
  return (Object.keys(expected) as (keyof Traces)[]).flatMap((place) => {
    const text = traces[place];
    const wanted = [...expected[place].map((kind) => `${kind}-${files}`), ...fromSettings[place]];
    const isStray = (word: string): boolean =>
      word.includes("secret-") ? !wanted.includes(word) : !word.endsWith(word.includes("option-") ? settings : files);
    return [
      ...wanted.filter((word) => !text.includes(word)).map((word) => `${word} did not reach the ${place}`),
      ...[...new Set(text.match(anyMarkedWord))].filter(isStray).map((word) => `${word} strayed to the ${place}`),
    ];
  });
}
