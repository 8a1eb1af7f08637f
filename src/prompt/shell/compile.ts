import { applyEdits } from "../slot.ts";
import { EvaluationFinder } from "./evaluations.ts";
import { readScript } from "./read-commands.ts";
import { References } from "./references.ts";
import { findRefusal } from "./refusal.ts";
import { anywhere, type Command, type Evaluation, hole, type Template, UnreadableScript, type Word } from "./syntax.ts";
import { filled } from "./word.ts";

export interface CompiledScript {
  /** For bash or sh. It holds references to `environment`, never the values. Empty when refused. */
  readonly script: string;
  readonly environment: Record<string, string>;
  /** Each simple command as it reads with its values in place, without quotes or leading assignments. */
  readonly commands: string[];
  /** Why it must not run, worded to follow "This command was not run: ". */
  readonly refusal?: string;
}

/** Linux passes no longer argument or variable to a process. */
const longestBytes = 128 * 1024 - 64;
const deepestScript = 8;

/** Another shell would take the operands of `[[ a || b ]]` or `(( a ))` for commands. */
const bashGuard = ': "${BASH_VERSION:?this command needs bash}"\n';

/** Turns a template into a script that gets its values as data, or refuses it. */
export function compileScript(template: Template): CompiledScript {
  const refuse = (reason: string, commands: string[] = []): CompiledScript => ({
    script: "",
    environment: {},
    commands: commands.length > 0 ? commands : [template.code.replaceAll(hole, "")],
    refusal: `${reason}.`,
  });
  const tooLong = "it is longer than 128 KiB with its arguments. Put long text in a file";

  const { code, values } = template;
  if (values.reduce((size, { text }) => size + text.length, code.length) > longestBytes) return refuse(tooLong);
  if (code.split(hole).length > values.length + 1 || values.some(({ text }) => text.includes(hole))) {
    return refuse("no command can hold a NUL character. Remove it");
  }

  const references = new References();
  try {
    const { script, commands: found, refusal } = compile(template, references, 0);
    const { environment } = references;
    // Permission is still asked for a script of assignments alone.
    const commands = found.length > 0 ? [...new Set(found)] : [withValues(template)];
    if (refusal) return refuse(refusal, commands);
    const fits = [script, ...Object.values(environment)].every((text) => Buffer.byteLength(text) <= longestBytes);
    return fits ? { script, environment, commands } : refuse(tooLong, commands);
  } catch (error) {
    if (!(error instanceof UnreadableScript)) throw error;
    return refuse(
      `it cannot be split into commands, since ${error.message}. The plugin's author can move it to a script file`,
    );
  }
}

interface Compiled {
  readonly script: string;
  readonly commands: string[];
  readonly refusal: string | undefined;
  /** How it evaluates text that the script around it may supply. */
  readonly evaluates: Set<Evaluation["as"]>;
}

function compile(template: Template, references: References, depth: number): Compiled {
  if (depth > deepestScript) throw new UnreadableScript(`it nests more than ${deepestScript} scripts`);
  const outline = readScript(template);
  const finder = new EvaluationFinder(outline);
  const commands = outline.commands.flatMap((command) => describe(command, finder.examine(command)));
  const edits = [...outline.edits];
  let refusal: string | undefined;

  for (const nested of outline.nested) {
    const inner = compile(nested, references, depth + 1);
    for (const command of inner.commands) commands.push(command);
    for (const as of inner.evaluates) outline.evaluations.push(anywhere(as));
    if (nested.values.length > 0)
      edits.push({ start: nested.start, end: nested.end, text: nested.embed(inner.script) });
    refusal ??= inner.refusal;
  }
  for (const site of outline.sites) edits.push({ start: site.at, end: site.at + 1, text: references.at(site) });

  const guarded = outline.needsBash && template.values.some(({ origin }) => origin === "typed");
  const open = outline.evaluations.filter(({ indirect, end }) => indirect || end > template.code.length);
  return {
    script: (guarded ? bashGuard : "") + applyEdits(template.code, edits),
    commands,
    refusal: refusal ?? findRefusal(outline),
    evaluates: new Set(open.map(({ as }) => as)),
  };
}

/** Writing to a file is part of what a command does, so it shows. */
function describe({ outputs }: Command, [own = [], ...launched]: Word[][]): string[] {
  const read = (words: Word[]): string[] => words.map((word) => filled(word));
  const lines = [[...read(own), ...read(outputs).map((file) => `> ${file}`)], ...launched.map(read)];
  return lines.filter((words) => words.length > 0).map((words) => words.join(" "));
}

function withValues({ code, values }: Template): string {
  let next = 0;
  return code.replaceAll(hole, () => values[next++]?.text ?? "");
}
