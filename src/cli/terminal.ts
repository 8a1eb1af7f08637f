import type { Environment } from "../catalog/places.ts";
import type { Layout, Tone } from "../report/view.ts";

const graphicCodes: Record<Tone, number> = { strong: 1, faint: 2, bad: 31, good: 32, caution: 33 };
const narrowest = 60;

/** A terminal gets wrapped lines and, unless its user declines it, colour. A pipe gets neither. */
export function layoutFor(stream: NodeJS.WriteStream, env: Environment): Layout {
  if (!stream.isTTY) return {};
  const wantsColour = !env.NO_COLOR && env.TERM !== "dumb";
  return { width: Math.max(stream.columns || 80, narrowest), style: wantsColour ? colour : undefined };
}

function colour(tone: Tone, text: string): string {
  return `\x1b[${graphicCodes[tone]}m${text}\x1b[0m`;
}
