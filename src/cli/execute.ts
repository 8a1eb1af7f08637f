import { homeDirectory } from "../catalog/places.ts";
import { printable, printableJson } from "../report/text.ts";
import type { Layout } from "../report/view.ts";
import type { Context } from "./command.ts";
import { hasFlag, parseWords } from "./parse.ts";

export interface Reply {
  readonly text: string;
  readonly stream: "stdout" | "stderr";
  readonly exitCode: 0 | 1;
}

/** Runs one command line and says what to print. It neither prints nor throws. */
export async function execute(words: readonly string[], context: Context, layout: Layout): Promise<Reply> {
  const wantsJson = hasFlag(words, "--json");
  try {
    const { command, input } = parseWords(words);
    const { data, render, foundFault } = await command.run(input, context);
    const view = { ...layout, directory: context.directory, home: homeDirectory(context.env) };
    return { text: wantsJson ? printableJson(data) : render(view), stream: "stdout", exitCode: foundFault ? 1 : 0 };
  } catch (thrown) {
    const error = thrown instanceof Error ? thrown.message : String(thrown);
    const text = wantsJson ? printableJson({ error, exitCode: 1 }) : `error: ${printable(error)}`;
    return { text, stream: "stderr", exitCode: 1 };
  }
}
