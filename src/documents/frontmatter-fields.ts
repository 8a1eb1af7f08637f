import {
  enclosedLines,
  hasContent,
  isDialogue,
  isListItem,
  type Label,
  type Line,
  readsAsProse,
} from "./frontmatter-lines.ts";

/** The lines that make up one field of frontmatter that is not valid YAML. */
export interface Field {
  readonly head: Line;
  readonly label: Label;
  readonly continuation: Line[];
  /** Whether the value is running text, which may go on in lines that look like fields. */
  prose: boolean;
}

export interface Fields {
  readonly fields: readonly Field[];
  /** The lines before the first field. */
  readonly stray: readonly Line[];
}

export function splitFields(lines: readonly Line[]): Fields {
  const enclosed = enclosedLines(lines);
  const beforeLooseText = linesBeforeLooseText(lines);
  const fields: Field[] = [];
  const stray: Line[] = [];
  for (const line of lines) {
    const field = fields.at(-1);
    const { label } = line;
    if (label && !enclosed.has(line) && (!field || endsField(field, line, label, beforeLooseText.has(line)))) {
      fields.push({ head: line, label, continuation: [], prose: isPlain(label.rest) && /:(?:\s|$)/.test(label.rest) });
    } else if (field) {
      field.continuation.push(line);
      if (closesValue(field, line)) field.prose = false;
      else field.prose ||= isLoose(field, line) || (hasContent(line) && isPlain(field.label.rest));
    } else {
      stray.push(line);
    }
  }
  return { fields, stray };
}

function endsField(field: Field, line: Line, label: Label, beforeLooseText: boolean): boolean {
  if (field.prose && isDialogue(label)) return false;
  // Plain text has no nested keys, so a known one below it is only indented by mistake.
  if (line.indent > field.head.indent) return label.known && isPlain(field.label.rest);
  if (label.known) return true;
  if (label.tight && readsAsItem(field, label)) return false;
  // An unknown key is a field unless prose is under way, or starts here after a whole sentence.
  if (readsAsProse(label)) return !(field.prose || (beforeLooseText && /[.!?]$/.test(field.label.rest)));
  return !(field.prose && beforeLooseText && field.continuation.length > 0 && !/^[[{]/.test(label.rest));
}

const closers: Readonly<Record<string, string>> = { "[": "]", "{": "}", '"': '"', "'": "'" };

function closesValue({ label }: Field, { text }: Line): boolean {
  const closer = closers[label.rest.charAt(0)];
  return closer !== undefined && text.endsWith(closer);
}

/** Whether `a:b` is one more name in the field's value, and not a field written without the space. */
function readsAsItem(field: Field, label: Label): boolean {
  return field.continuation.length > 0 || /(?:^|,)$/.test(field.label.rest) || /^\p{Lu}|__/u.test(label.key);
}

/** Whether a line continues a field without the indentation that YAML asks for. */
export function isLoose({ head, label }: Field, line: Line): boolean {
  return hasContent(line) && line.indent <= head.indent && !(label.rest === "" && isListItem(line));
}

/** Whether a value opens as bare text, and not as a quotation, a collection or a block. */
export function isPlain(value: string): boolean {
  return /^[^"'[{|>#&!]/.test(value);
}

/** The lines that unindented text without a label follows, before the next known key. */
function linesBeforeLooseText(lines: readonly Line[]): ReadonlySet<Line> {
  const found = new Set<Line>();
  let looseIndent = Number.POSITIVE_INFINITY;
  for (const line of lines.toReversed()) {
    if (looseIndent <= line.indent) found.add(line);
    if (line.label?.known && !isDialogue(line.label)) looseIndent = Number.POSITIVE_INFINITY;
    else if (!line.label && hasContent(line) && !isListItem(line)) looseIndent = Math.min(looseIndent, line.indent);
  }
  return found;
}
