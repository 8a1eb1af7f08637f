import { once } from "node:events";
import { createInterface } from "node:readline";

/** Reads a whole line, and never redraws: the text above the question must stay as it was printed. */
export async function confirm(question: string, output: NodeJS.WriteStream, signal?: AbortSignal): Promise<boolean> {
  signal?.throwIfAborted();
  if (process.stdin.readableEnded) return false;
  output.write(`${question} [y/N] `);
  const lines = createInterface({ input: process.stdin, terminal: false });
  try {
    const [answer] = await Promise.race([once(lines, "line", { signal }), once(lines, "close")]);
    if (answer === undefined) output.write("\n");
    return /^\s*y(?:es)?\s*$/i.test(answer ?? "");
  } finally {
    lines.close();
  }
}
