import { limits } from "../engine/limits.ts";
import type { Edit } from "./slot.ts";

/** Returns a check to call before each insertion, since many placeholders times a long value could exhaust memory. */
export function growthCheck(id: string): (insertions: readonly Edit[]) => void {
  let inserted = 0;
  return (insertions) => {
    for (const { text } of insertions) inserted += text.length;
    if (inserted <= limits.insertedText) return;
    throw new RangeError(
      `${id} would grow past ${limits.insertedText / 2 ** 20} MiB with its arguments and variables. Put long text in a file.`,
    );
  };
}
