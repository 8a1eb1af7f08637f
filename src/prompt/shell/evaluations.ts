import { limits } from "../../engine/limits.ts";
import { assignsExpression, readsExpression } from "./built-ins.ts";
import { firstOperand, inlinePrograms, standIn, textPrograms, valuesOf } from "./operands.ts";
import * as programs from "./programs.ts";
import { assignment } from "./read-word.ts";
import { anywhere, type Command, type Evaluation, type Outline, UnreadableScript, type Word } from "./syntax.ts";
import { filled, isTyped, mayVanish, nameOf, singleQuoted, staysInFolder, vanishes } from "./word.ts";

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
    const written = launchers.includes("tee") ? [...outputs, ...words] : outputs;
    for (const file of written) this.writtenFiles.add(nameOf(file));
    return chain;
  }

  private note(as: Evaluation["as"], words: readonly Word[]): void {
    for (const { start, end, expansions } of words) {
      this.outline.evaluations.push({ start, end, as, indirect: as === "expression" || expansions !== "none" });
    }
  }

  /** Anything in the script may reach a program that takes its code from standard input or from a file. */
  private noteWholeScript(as: Evaluation["as"]): void {
    this.outline.evaluations.push(anywhere(as));
  }

  /** Returns the command that this one launches, if any. */
  private examineProgram(name: string, [program, ...args]: Word[], launchers: readonly string[]): Word[] {
    if (!program) return [];
    this.examineExecutable(program);
    const valuedOptions = programs.launchers.get(name);
    if (launchers.includes("xargs") && name.includes("{}")) this.noteWholeScript("code");
    if (valuedOptions !== undefined) {
      const launched = this.examineLauncher(name, args, valuedOptions);
      if (launchers.includes("xargs") && launched.length === 0) this.noteWholeScript("code");
      return launched;
    }

    const readable = !launchers.some((launcher) => programs.alteringLauncher.test(launcher));
    if (name === "eval") this.examineCode(args);
    else if (name === "trap") this.examineCode(args.slice(firstOperand(args, "")).slice(0, 1));
    else if (name === "source" || name === ".") this.examineScriptFile(args);
    else if (programs.anyShell.test(name)) this.examineShell(args, readable && programs.readableShell.test(name));
    else if (programs.takesCode.test(name)) this.noteWholeScript("code");
    else if (programs.interpreter.test(name)) this.examineInterpreter(program, args);
    else if (programs.textProcessor.test(name)) this.note("program", textPrograms(args));
    else if (readsExpression(name, args)) this.note("expression", args);
    else this.examineOther(program, args);

    // A trap's code and a variable's attributes also act on what comes after them.
    if (name === "trap" || programs.declares.test(name)) this.outline.forwardOnly = false;
    return mayVanish(program) ? args : [];
  }

  private examineExecutable(file: Word): void {
    const computed = file.expansions === "unquoted" || (file.expansions === "quoted" && !/\/[\w.-]+$/.test(file.text));
    if (computed || (isTyped(file) && !staysInFolder(file))) this.note("code", [file]);
    if (file.text.includes("/") && this.writtenFiles.has(nameOf(file))) this.noteWholeScript("code");
    // Bash reads `name[1 + 2]=x` as one assignment, spaces and all.
    if (/^\w+\[/.test(file.text)) this.noteWholeScript("expression");
  }

  private examineScriptFile(operands: Word[]): void {
    const [file] = operands;
    this.note("code", standIn(operands));
    const isInput = !file || /^(?:-$|\/dev\/|\/proc\/)/.test(filled(file));
    if (isInput || this.writtenFiles.has(nameOf(file))) this.noteWholeScript("code");
    else this.examineExecutable(file);
  }

  private examineLauncher(name: string, args: Word[], valuedOptions: string): Word[] {
    if (name === "command" && /^-[vV]$/.test(args[0]?.text ?? "")) return [];
    let at = firstOperand(args, valuedOptions) + (name === "timeout" ? 1 : 0);
    while (assignment.test(args[at]?.text ?? "")) at++;

    for (const word of args.slice(0, at)) {
      const mayBeProgram = word.expansions === "unquoted" || (isTyped(word) && !assignment.test(word.text));
      if (programs.launchesCode.test(`${name} ${word.text}`)) this.noteWholeScript("code");
      else if (assignsExpression(word)) this.note("expression", [word]);
      else if (mayBeProgram) this.note("code", [word]);
    }
    return args.slice(at);
  }

  private examineShell(args: Word[], readable: boolean): void {
    const at = firstOperand(args, "oO");
    const options = args.slice(0, at);
    const has = (pattern: RegExp): boolean => options.some(({ text }) => pattern.test(text));
    if (has(/^--version$/)) return;

    const operands = args.slice(at);
    if (options.some(isTyped) || /^\/c$/i.test(operands[0]?.text ?? "")) this.noteWholeScript("code");
    else if (readable && has(/^-[a-zA-Z]*c/)) this.examineCode([...operands.slice(0, 1), ...standIn(operands)]);
    else if (has(/^-[a-zA-Z]*[cCs]/)) this.noteWholeScript("code");
    else this.examineScriptFile(operands);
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
    const inline = inlinePrograms(args);
    const hasFile = (args[firstOperand(args, "")]?.text ?? "-") !== "-";
    if (inline.length > 0) this.note("program", inline);
    else if (!hasFile && !/^(?:--version|-[vV])$/.test(args[0]?.text ?? "")) {
      // The program comes on standard input, from anywhere but the arguments.
      this.outline.evaluations.push(
        { start: 0, end: program.end, as: "program", indirect: false },
        { start: (args.at(-1) ?? program).end, end: Number.POSITIVE_INFINITY, as: "program", indirect: false },
      );
    }
  }

  /** Any program may be handed a shell to run (`find -exec sh -c`), and a computed one may be anything. */
  private examineOther(program: Word, args: Word[]): void {
    const computed = program.expansions !== "none" && !program.text.includes("/");
    const after = (name: RegExp): Word[] => {
      const at = args.findIndex((word) => !isTyped(word) && name.test(nameOf(word)));
      return at < 0 ? [] : args.slice(at + 1);
    };
    if (computed) {
      this.note("code", args.slice(0, 1).filter(isTyped));
      this.note("operand", args.filter(isTyped));
    }
    const shellArguments = computed && args[0]?.text.startsWith("-") ? args : after(programs.anyShell);
    this.note("code", valuesOf(/^-[a-z]*c$/, shellArguments));
    this.note("program", inlinePrograms(after(programs.interpreter)));
    for (const word of valuesOf(/^-(?:exec|ok)(?:dir)?$/, args).filter(isTyped)) this.examineExecutable(word);
  }
}
