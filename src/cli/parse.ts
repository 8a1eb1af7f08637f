import { parseArgs } from "node:util";
import { asList } from "../engine/values.ts";
import { didYouMean } from "../report/suggest.ts";
import { type Command, commonFlags, type Flag, type Input } from "./command.ts";
import { findCommands } from "./commands.ts";
import { programName } from "./program.ts";

/** Whether one of `spellings` stands among the words before `--`. It works on words that do not parse. */
export function hasFlag(words: readonly string[], ...spellings: readonly string[]): boolean {
  const end = words.indexOf("--");
  return words.slice(0, end < 0 ? undefined : end).some((word) => spellings.includes(word));
}

export function parseWords(words: readonly string[]): { readonly command: Command; readonly input: Input } {
  const at = words.findIndex((word) => !["--json", "--help", "-h", "--version", "-v", "-V"].includes(word));
  const name = words[at];
  if (name?.startsWith("-")) {
    throw new Error(`A command must come before "${name}". Run "${programName} help" for the list.`);
  }
  if (name === undefined) {
    return parseWords([
      hasFlag(words, "--version", "-v", "-V") && !hasFlag(words, "--help", "-h") ? "version" : "help",
    ]);
  }
  const { topic, command } = findCommands(words.slice(at));
  if (!command || hasFlag(words, "--help", "-h")) return parseWords(["help", ...topic.split(" ")]);
  return { command, input: readInput(command, words.toSpliced(at, topic.split(" ").length)) };
}

function readInput(command: Command, args: string[]): Input {
  const known = [...(command.flags ?? []), ...commonFlags];
  const options = Object.fromEntries(
    known.map(({ name, value }) => [name, { type: value ? "string" : "boolean" }] as const),
  );
  // Not strict, since its errors could not name the closest flag or the command's help.
  const { tokens, positionals: operands } = parseArgs({ args, options, strict: false, tokens: true });
  const misuse = (cause: string): Error => new Error(`${cause}Run "${programName} help ${command.name}".`);

  const flags = new Map<string, string[]>();
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const flag = known.find(({ name }) => name === token.name);
    const fault = flag ? faultInValue(flag, token.value, token.inlineValue) : unknownFlag(args[token.index], known);
    if (fault) throw misuse(fault);
    if (flag?.value && !flag.repeats && flags.has(flag.name)) throw misuse(`--${flag.name} is given twice. `);
    flags.set(token.name, [...(flags.get(token.name) ?? []), token.value ?? ""]);
  }

  const expected = asList(command.operand);
  const most = expected.at(-1)?.repeats ? operands.length : expected.length;
  if (operands.length > most) throw misuse(`Unexpected argument "${operands[most]}". `);
  const missing = expected[operands.length];
  if (missing?.required)
    throw misuse(`${command.name} needs ${/^[aeiou]/.test(missing.name) ? "an" : "a"} ${missing.name}. `);
  return { operands, flags };
}

function unknownFlag(word = "", known: readonly Flag[]): string {
  const [typed = ""] = word.split("=");
  const spellings = known.map(({ name }) => `--${name}`);
  return `Unknown flag "${typed}". ${didYouMean(typed, spellings)}`;
}

function faultInValue(flag: Flag, value: string | undefined, inline: boolean | undefined): string | undefined {
  if (!flag.value) return value === undefined ? undefined : `--${flag.name} takes no value. `;
  const isMissing = !value || (!inline && value.startsWith("-"));
  return isMissing ? `--${flag.name} needs a value, as in "--${flag.name} ${flag.value}". ` : undefined;
}
