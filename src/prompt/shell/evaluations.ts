import { limits } from "../../engine/limits.ts";
import { assignsExpression, readsExpression } from "./built-ins.ts";
import * as programs from "./programs.ts";
import { assignment } from "./read-word.ts";
import { type Command, type Evaluation, hole, type Outline, UnreadableScript, type Word } from "./syntax.ts";
import { filled, firstOperand, isTyped, nameOf, singleQuoted, vanishes } from "./word.ts";

/** Adds to an outline the places where its commands, taken in order, evaluate text. */
export class EvaluationFinder {
  private readonly outline: Outline;
  private readonly writtenFiles = new Set<string>();

  constructor(outline: Outline) {
    this.outline = outline;
  }

  /** Returns the words of the command, then those of each command that it launches. */
  examine({ assignments, words, outputs }: Command): Word[][] {
    for (const word of assignments.filter(assignsExpression)) this.note("expression", [word]);
    const chain: Word[][] = [];
    const launchers: string[] = [];
    for (let rest = words.filter((word) => !vanishes(word)); rest.length > 0; ) {
      if (chain.push(rest) > limits.nesting) throw new UnreadableScript("too many commands launch one another");
      const name = nameOf(rest[0]);
      rest = this.examineProgram(name, rest, launchers);
      launchers.push(name);
    }
    for (const file of launchers.includes("tee") ? [...outputs, ...words] : outputs)
      this.writtenFiles.add(nameOf(file));
    return chain;
  }

  private note(as: Evaluation["as"], words: readonly Word[]): void {
    for (const { start, end, expansions } of words) {
      this.outline.evaluations.push({ start, end, as, indirect: as === "expression" || expansions !== "none" });
    }
  }

  /** Anything in the script may reach a program that takes its code from standard input or from a file. */
  private noteWholeScript(as: Evaluation["as"]): void {
    this.outline.evaluations.push({ start: 0, end: Number.POSITIVE_INFINITY, as, indirect: true });
  }

  /** Returns the command that this one launches, if any. */
  private examineProgram(name: string, [program, ...args]: Word[], launchers: readonly string[]): Word[] {
    if (!program) return [];
    this.examineExecutable(program);
    const valuedOptions = programs.launchers.get(name);
    const launched = valuedOptions === undefined ? [] : this.examineLauncher(name, args, valuedOptions);
    const readable = !launchers.some((launcher) => programs.alteringLauncher.test(launcher));

    if (launchers.includes("xargs") && (valuedOptions !== undefined || name.includes("{}"))) {
      if (launched.length === 0) this.noteWholeScript("code");
    } else if (valuedOptions !== undefined) return launched;
    else if (name === "eval") this.examineCode(args);
    else if (name === "trap") this.examineCode(args.slice(firstOperand(args, "")).slice(0, 1));
    else if (name === "source" || name === ".") this.examineScriptFile(args[0]);
    else if (programs.anyShell.test(name)) this.examineShell(args, readable && programs.readableShell.test(name));
    else if (programs.takesCode.test(name)) this.noteWholeScript("code");
    else if (programs.interpreter.test(name)) this.examineInterpreter(program, args);
    else if (programs.awk.test(name)) this.note("program", args.slice(firstOperand(args, "Ffv")).slice(0, 1));
    else if (readsExpression(name, args)) this.note("expression", args);
    else this.examineOther(program, args);

    // A trap's code and a variable's attributes also act on what comes after them.
    if (name === "trap" || programs.declares.test(name)) this.outline.forwardOnly = false;
    return launched;
  }

  private examineExecutable(file: Word): void {
    const computed = file.expansions === "unquoted" || (file.expansions === "quoted" && !/\/[\w.-]+$/.test(file.text));
    if (computed || (isTyped(file) && !staysInFolder(file))) this.note("code", [file]);
    if (file.text.includes("/") && this.writtenFiles.has(nameOf(file))) this.noteWholeScript("code");
    // Bash reads `name[1 + 2]=x` as one assignment, spaces and all.
    if (/^\w+\[/.test(file.text)) this.noteWholeScript("expression");
  }

  private examineScriptFile(file: Word | undefined): void {
    const isInput = !file || /^(?:-$|\/dev\/|\/proc\/)/.test(filled(file));
    if (isInput || this.writtenFiles.has(nameOf(file))) this.noteWholeScript("code");
    else this.examineExecutable(file);
  }

  private examineLauncher(name: string, args: Word[], valuedOptions: string): Word[] {
    if (name === "command" && /^-[vV]$/.test(args[0]?.text ?? "")) return [];
    let at = firstOperand(args, valuedOptions) + (name === "timeout" ? 1 : 0);
    while (assignment.test(args[at]?.text ?? "")) at++;

    for (const word of args.slice(0, at)) {
      if (programs.launchesCode.test(`${name} ${word.text}`)) this.noteWholeScript("code");
      else if (assignsExpression(word)) this.note("expression", [word]);
      else if (word.expansions === "unquoted" || (isTyped(word) && !assignment.test(word.text)))
        this.note("code", [word]);
    }
    return args.slice(at);
  }

  private examineShell(args: Word[], readable: boolean): void {
    const at = firstOperand(args, "oO");
    const options = args.slice(0, at);
    const has = (pattern: RegExp): boolean => options.some(({ text }) => pattern.test(text));
    if (has(/^--version$/)) return;

    if (options.some(isTyped) || /^\/c$/i.test(args[at]?.text ?? "")) this.noteWholeScript("code");
    else if (readable && has(/^-[a-zA-Z]*c/)) this.examineCode(args.slice(at, at + 1));
    else if (has(/^-[a-zA-Z]*[cCs]/)) this.noteWholeScript("code");
    else this.examineScriptFile(args[at]);
  }

  /** Code that is known beforehand is compiled in turn, which keeps its values data. */
  private examineCode(words: Word[]): void {
    const [first] = words;
    const last = words.at(-1);
    if (!first || !last) return;
    if (words.some((word) => word.expansions !== "none")) {
      this.note("code", words);
      return;
    }
    const code = words.map((word) => word.text).join(" ");
    const values = words.flatMap((word) => word.sites.map((site) => site.value));
    this.outline.nested.push({ start: first.start, end: last.end, code, values, embed: singleQuoted });
  }

  private examineInterpreter(program: Word, args: Word[]): void {
    const at = firstOperand(args, "");
    const option = args.slice(0, at + 1).findIndex(({ text }) => programs.programOption.test(text));
    if (option >= 0) this.note("program", args.slice(option + 1, option + 2));
    else if ((args[at]?.text ?? "-") === "-" && !/^(?:--version|-[vV])$/.test(args[0]?.text ?? "")) {
      // The program comes on standard input, from anywhere but the arguments.
      this.outline.evaluations.push(
        { start: 0, end: program.end, as: "program", indirect: false },
        { start: (args.at(-1) ?? program).end, end: Number.POSITIVE_INFINITY, as: "program", indirect: false },
      );
    }
  }

  /** Any program may be handed a shell to run (`find -exec sh -c`), and a computed one may be a shell, or nothing. */
  private examineOther(program: Word, args: Word[]): void {
    const computed = program.expansions !== "none" && !program.text.includes("/");
    args.forEach((word, at) => {
      const before = args[at - 1];
      const afterShell = before ? !isTyped(before) && programs.anyShell.test(nameOf(before)) : computed;
      const isProgram = before ? /^-(?:exec|ok)(?:dir)?$/.test(before.text) : computed;
      if (afterShell && /^-[a-z]*c$/.test(word.text)) this.note("code", args.slice(at + 1, at + 2));
      if (isProgram && isTyped(word)) this.examineExecutable(word);
    });
  }
}

/** Typed text may pick a file from a folder that the script names, but not any program on the machine. */
function staysInFolder(file: Word): boolean {
  const [prefix = ""] = filled(file, (site) => site.value.origin !== "typed").split(hole);
  const isName = file.sites.every(({ value }) => value.origin !== "typed" || /^\w[\w.-]*$/.test(value.text));
  return isName && prefix.includes("/") && !/^\/(?:usr\/)?s?bin\//.test(prefix);
}
