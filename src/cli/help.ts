import { asList } from "../engine/values.ts";
import { paragraphs, wrap } from "../report/text.ts";
import { type Layout, labelled, paint, room } from "../report/view.ts";
import { type Command, commonFlags, type Flag, type Operand } from "./command.ts";
import { description, programName } from "./program.ts";

type Row = readonly [term: string, meaning: string];
type Page = (layout: Layout) => string;

export function overview(commands: readonly Command[]): Page {
  const rows = commands.map((command): Row => [signature(command), command.summary]);
  return (layout) =>
    paragraphs(
      prose(layout, description),
      `Usage: ${programName} <command> [flags]`,
      section(layout, "Commands", rows),
      section(layout, "Flags of every command", commonFlags.map(flagRow)),
      prose(layout, `Start with "${programName} setup". For more on a command, run "${programName} help <command>".`),
    );
}

export function commandHelp(command: Command): Page {
  const { summary, details, operand, flags = [], examples = [] } = command;
  const exampleRows = examples.map(([words, purpose]): Row => [`${programName} ${words}`, purpose]);
  return (layout) =>
    paragraphs(
      prose(layout, details ? `${summary}. ${details}` : `${summary}.`),
      `Usage: ${programName} ${signature(command)} [flags]`,
      section(
        layout,
        "Arguments",
        asList(operand).map((each) => [placeholder(each), each.summary]),
      ),
      section(layout, "Flags", [...flags, ...commonFlags].map(flagRow)),
      section(layout, "Examples", exampleRows),
    );
}

function signature({ name, operand }: Command): string {
  return [name, ...asList(operand).map(placeholder)].join(" ");
}

function placeholder({ name, required, repeats }: Operand): string {
  const text = name + (repeats ? "..." : "");
  return required ? `<${text}>` : `[${text}]`;
}

function flagRow({ name, value, summary }: Flag): Row {
  return [value ? `--${name} ${value}` : `--${name}`, summary];
}

function prose(layout: Layout, text: string): string {
  return wrap(text, room(layout, 0)).join("\n");
}

function section(layout: Layout, title: string, rows: readonly Row[]): string {
  if (rows.length === 0) return "";
  const column = Math.max(...rows.map(([term]) => term.length));
  const lines = rows.map(([term, meaning]) => labelled(layout, `  ${term.padEnd(column)}  `, "good", meaning));
  return [paint(layout, "strong", `${title}:`), ...lines].join("\n");
}
