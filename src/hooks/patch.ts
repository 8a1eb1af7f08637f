// The `*** Begin Patch` format. A guard must see every file that OpenCode would touch, so any doubt is an error.

export class UnreadablePatch extends Error {}

export interface FileChange {
  readonly action: "Add" | "Update" | "Delete";
  readonly path: string;
  readonly movedTo?: string;
  /** The lines beneath its header, with their marks. */
  readonly lines: readonly string[];
}

const header = /^\*\*\* (Add|Update|Delete) File:(.*)$/;
const move = /^\*\*\* Move to:(.*)$/;
const endOfFile = "*** End of File";

export function parsePatch(text: string): FileChange[] {
  const all = text.split(/\r?\n/);
  const [begin, end] = ["*** Begin Patch", "*** End Patch"].map((mark) =>
    all.findIndex((line) => line.trim() === mark),
  );
  if (begin === undefined || end === undefined || begin < 0 || end < begin)
    throw new UnreadablePatch("it lacks its Begin Patch or End Patch line");
  if ([...all.slice(0, begin), ...all.slice(end + 1)].some(isMarker))
    throw new UnreadablePatch("it has markers outside Begin Patch and End Patch");

  const changes: { action: FileChange["action"]; path: string; movedTo?: string; lines: string[] }[] = [];
  for (const line of all.slice(begin + 1, end)) {
    const current = changes.at(-1);
    const [, action, path] = header.exec(line) ?? [];
    const [, movedTo] = move.exec(line) ?? [];
    if (path?.trim()) changes.push({ action: action as FileChange["action"], path: path.trim(), lines: [] });
    else if (movedTo?.trim() && current?.action === "Update" && !current.movedTo) current.movedTo = movedTo.trim();
    else if (current && belongsTo(current.action, line)) current.lines.push(line);
    else if (line.trim() !== "")
      throw new UnreadablePatch(`it has the stray line ${JSON.stringify(line.slice(0, 80))}`);
  }
  if (changes.length === 0) throw new UnreadablePatch("it names no file");
  return changes;
}

export function writePatch(changes: readonly FileChange[]): string {
  if (changes.some(({ path, movedTo = "" }) => /[\r\n]/.test(path + movedTo)))
    throw new UnreadablePatch("a path has a line break in it");
  const sections = changes.flatMap(({ action, path, movedTo, lines }) => [
    `*** ${action} File: ${path}`,
    ...(movedTo ? [`*** Move to: ${movedTo}`] : []),
    ...lines,
  ]);
  return ["*** Begin Patch", ...sections, "*** End Patch"].join("\n");
}

/** The text of a change before it is applied (`-`) or after (`+`). Its hunks follow one another. */
export function sideOf({ lines }: FileChange, mark: "-" | "+"): string {
  return lines
    .filter((line) => line === "" || line[0] === " " || line[0] === mark)
    .map((line) => line.slice(1))
    .join("\n");
}

export function addition(path: string, content: string): FileChange {
  return { action: "Add", path, lines: marked("+", content.replace(/\n$/, "")) };
}

export function replacement(path: string, before: string, after: string): FileChange {
  return { action: "Update", path, lines: ["@@", ...marked("-", before), ...marked("+", after)] };
}

export function hunkCount({ lines }: FileChange): number {
  return lines.filter((line, index) => !line.startsWith("@@") && (lines[index - 1] ?? "@@").startsWith("@@")).length;
}

function marked(mark: string, text: string): string[] {
  return text === "" ? [] : text.split("\n").map((line) => mark + line);
}

function belongsTo(action: FileChange["action"], line: string): boolean {
  if (action === "Add") return line.startsWith("+");
  return action === "Update" && (line === endOfFile || (/^(?:[-+ ]|@@|$)/.test(line) && !isMarker(line)));
}

function isMarker(line: string): boolean {
  return /^\*\*\* (?:(?:Add|Update|Delete) File|Move to|(?:Begin|End) Patch)/.test(line.trim());
}
