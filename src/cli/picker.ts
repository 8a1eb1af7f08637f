import { autocompleteMultiselect, isCancel, multiselect } from "@clack/prompts";
import type { Blurb } from "../generated/packages.ts";
import { clip, printable } from "../report/text.ts";

/** More than these do not fit a screen, and get a search box. */
const mostShown = 12;

export async function pick(question: string, choices: readonly Blurb[], output: NodeJS.WriteStream): Promise<string[]> {
  // A terminal that was never given a size has 0 of each, and the library would wrap after every character.
  output.columns ||= 80;
  output.rows ||= 24;
  const options = choices.map(({ name, description }) => ({
    value: name,
    label: printable(name),
    hint: description && clip(printable(description), Math.max(output.columns - name.length - 12, 20)),
  }));
  const prompt = { message: printable(question), options, output, maxItems: mostShown, required: true };
  const picked = await (choices.length > mostShown ? autocompleteMultiselect(prompt) : multiselect(prompt));
  return isCancel(picked) ? [] : picked;
}
