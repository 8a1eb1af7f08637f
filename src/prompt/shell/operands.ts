import { programOption } from "./programs.ts";
import type { Word } from "./syntax.ts";
import { mayVanish } from "./word.ts";

/** The index of the first word that is neither an option nor the value of one of the `valued` short options. */
export function firstOperand(args: readonly Word[], valued: string): number {
  let at = 0;
  for (let text = args[0]?.text; text && /^[-+]./.test(text); text = args[at]?.text) {
    if (text === "--") return at + 1;
    const takesValue =
      /^[-+][A-Za-z]+$/.test(text) && [...text].findIndex((c) => valued.includes(c)) === text.length - 1;
    at += takesValue ? 2 : 1;
  }
  return at;
}

/** The words that follow an option. */
export function valuesOf(option: RegExp, args: readonly Word[]): Word[] {
  return args.filter((_, at) => option.test(args[at - 1]?.text ?? ""));
}

/** The programs given to an interpreter as text. Options after a file or module are not its own. */
export function inlinePrograms(args: readonly Word[]): Word[] {
  const end = args.findIndex(({ text }) => text === "-m" || /^[^-].*\.\w+$/.test(text));
  return valuesOf(programOption, end < 0 ? args : args.slice(0, end + 1));
}

/** The programs given to awk or sed as text. */
export function textPrograms(args: readonly Word[]): Word[] {
  const options = valuesOf(/^-[A-Za-z]*e$/, args);
  return options.length > 0 ? options : args.slice(firstOperand(args, "Ffv")).slice(0, 1);
}

/** The word that moves up to the first place if the expansions before it turn out empty. */
export function standIn(words: readonly Word[]): Word[] {
  const at = words.findIndex((word) => !mayVanish(word));
  return at > 0 ? words.slice(at, at + 1) : [];
}
