import { declares, evaluatedVariable, takesNames } from "./programs.ts";
import { hole, type Word } from "./syntax.ts";
import { filled, isDynamic } from "./word.ts";

/** Whether bash may read this assignment's subscript or value as an expression. */
export function assignsExpression({ text }: Word): boolean {
  return /^\w+\[/.test(text) || evaluatedVariable.test(text);
}

/** Whether a built-in may take text that the script does not spell out for arithmetic or for a variable's name. */
export function readsExpression(name: string, args: readonly Word[]): boolean {
  if (name === "let") return true;
  if (takesNames.test(name) && args.some((word) => isDynamic(word) || assignsExpression(word))) return true;
  if (declares.test(name))
    return args.some((word) => assignsExpression(word) || !/^(?:\w+(?:\+?=|$)|-[grx]+$)/.test(word.text));
  if (name === "printf") return ["-", "$", "`", hole].includes(args[0]?.text.charAt(0) ?? "");
  return (name === "test" || name === "[") && args.some((word, at) => mayBeNameTest(word, args[at + 1]));
}

/** `test -v` evaluates the subscript in a name, and an expansion may turn out to be that option. */
function mayBeNameTest(word: Word, next: Word | undefined): boolean {
  if (/^\$[?#$!]$/.test(word.text)) return false;
  if (word.expansions === "none") return /(?:^| )-v(?: |$)/.test(filled(word));
  return word.expansions === "unquoted" || (next !== undefined && isDynamic(next));
}
