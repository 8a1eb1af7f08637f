import type { Environment } from "../catalog/places.ts";
import type { Terminal } from "../manager/caller.ts";
import { clip, printable } from "../report/text.ts";
import type { Layout, Tone } from "../report/view.ts";

const graphicCodes: Record<Tone, number> = { strong: 1, faint: 2, bad: 31, good: 32, caution: 33 };
const narrowest = 60;

/** A terminal gets wrapped lines and, unless its user declines it, colour. A pipe gets neither. */
export function layoutFor(stream: NodeJS.WriteStream, env: Environment): Layout {
  if (!stream.isTTY) return {};
  const wantsColour = !env.NO_COLOR && env.TERM !== "dumb";
  return { width: Math.max(stream.columns || 80, narrowest), style: wantsColour ? colour : undefined };
}

/** All that the user is shown goes to `output`, so that a result can still be piped. */
export function terminalFor(output: NodeJS.WriteStream, env: Environment): Terminal {
  let shown = "";
  return {
    progress(text) {
      const line = clip(printable(text), (output.columns || 80) - 1);
      if (line !== shown && env.TERM !== "dumb") output.write(`\r\x1b[K${line}`);
      shown = line;
    },
    pick: async (question, choices) => (await import("./picker.ts")).pick(question, choices, output),
    confirm: async (question, signal) => (await import("./confirm.ts")).confirm(question, output, signal),
  };
}

function colour(tone: Tone, text: string): string {
  return `\x1b[${graphicCodes[tone]}m${text}\x1b[0m`;
}
