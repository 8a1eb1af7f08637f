import { homeDirectory } from "../catalog/places.ts";
import { explain } from "../manager/advice.ts";
import type { Caller } from "../manager/caller.ts";
import { redact } from "../report/redact.ts";
import { paragraphs, printable, printableJson } from "../report/text.ts";
import type { Layout } from "../report/view.ts";
import type { Outcome } from "./command.ts";
import { hasFlag, parseWords } from "./parse.ts";

export interface Reply {
  readonly text: string;
  readonly stream: "stdout" | "stderr";
  readonly exitCode: number;
  /** What to do once `text` has been printed. */
  readonly next?: () => Promise<Reply>;
}

/** Runs one command line and says what to print. It neither prints nor throws. */
export function execute(words: readonly string[], caller: Caller, layout: Layout): Promise<Reply> {
  const run = (): Promise<Outcome> => {
    const { command, input } = parseWords(words);
    return command.run(input, caller);
  };
  return replyTo(run, hasFlag(words, "--json"), caller, layout);
}

async function replyTo(
  run: () => Promise<Outcome>,
  wantsJson: boolean,
  caller: Caller,
  layout: Layout,
): Promise<Reply> {
  try {
    const { data, render, foundFault, error, sequel, relayed } = await run();
    const view = { ...layout, directory: caller.directory, home: homeDirectory(caller.env) };
    const aside = wantsJson ? "" : (relayed?.stderr ?? "");
    if (error !== undefined) return failure(error, wantsJson, data, paragraphs(render(view), aside));
    const text = wantsJson ? printableJson(data) : render(view);
    const next = sequel && (() => replyTo(sequel, wantsJson, caller, layout));
    const exitCode = relayed?.exitCode ?? (foundFault ? 1 : 0);
    const relay = async (): Promise<Reply> => ({ text: aside, stream: "stderr", exitCode, next });
    return { text, stream: "stdout", exitCode, next: aside ? relay : next };
  } catch (thrown) {
    return failure(redact(explain(thrown)), wantsJson);
  }
}

function failure(error: string, wantsJson: boolean, data: object = {}, output = ""): Reply {
  const text = wantsJson
    ? printableJson({ ...data, error, exitCode: 1 })
    : paragraphs(output, `error: ${printable(error)}`);
  return { text, stream: "stderr", exitCode: 1 };
}
