import { homeDirectory } from "../catalog/places.ts";
import { explain } from "../manager/advice.ts";
import type { Caller } from "../manager/caller.ts";
import { redact } from "../report/redact.ts";
import { printable, printableJson } from "../report/text.ts";
import type { Layout } from "../report/view.ts";
import { hasFlag, parseWords } from "./parse.ts";

export interface Reply {
  readonly text: string;
  readonly stream: "stdout" | "stderr";
  readonly exitCode: 0 | 1;
}

/** Runs one command line and says what to print. It neither prints nor throws. */
export async function execute(words: readonly string[], caller: Caller, layout: Layout): Promise<Reply> {
  const wantsJson = hasFlag(words, "--json");
  try {
    const { command, input } = parseWords(words);
    const { data, render, foundFault } = await command.run(input, caller);
    const view = { ...layout, directory: caller.directory, home: homeDirectory(caller.env) };
    return { text: wantsJson ? printableJson(data) : render(view), stream: "stdout", exitCode: foundFault ? 1 : 0 };
  } catch (thrown) {
    const error = caller.signal?.aborted ? "Interrupted. Each package is whole." : redact(explain(thrown));
    const text = wantsJson ? printableJson({ error, exitCode: 1 }) : `error: ${printable(error)}`;
    return { text, stream: "stderr", exitCode: 1 };
  }
}
