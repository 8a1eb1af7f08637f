import { autocompleteMultiselect, isCancel, multiselect } from "@clack/prompts";
import type { Blurb } from "../generated/packages.ts";
import { clip, printable } from "../report/text.ts";

/** More than these do not fit a screen, and get a search box. */
const mostShown = 12;

export async function pick(question: string, choices: readonly Blurb[], output: NodeJS.WriteStream): Promise<string[]> {
  const options = choices.map(({ name, description }) => ({
    value: name,
    label: printable(name),
    hint: description && clip(printable(description), Math.max((output.columns || 80) - name.length - 12, 20)),
  }));
  const prompt = { message: printable(question), options, output, maxItems: mostShown, required: true };
  const picked = await (choices.length > mostShown ? autocompleteMultiselect(prompt) : multiselect(prompt));
  return isCancel(picked) ? [] : picked;
}
