export function section(heading: string, header: readonly string[], rows: readonly string[][]): string[] {
  return rows.length > 0 ? [heading, grid(header, rows)] : [];
}

export function grid(header: readonly string[], rows: readonly string[][]): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [line(header), `|${"---|".repeat(header.length)}`, ...rows.map(line)].join("\n");
}

export function codes(items: readonly string[], separator = ", "): string {
  return items.map((item) => `\`${item}\``).join(separator);
}

/** The fragment that leads to a heading of plain words. */
export function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
}

/** `text` with `blocks` between its two markers of that name. Undefined when it lacks them. */
export function between(text: string, marker: string, blocks: readonly string[]): string | undefined {
  const [start, end] = [`<!-- ${marker} -->`, `<!-- /${marker} -->`];
  const [from, to] = [text.indexOf(start), text.indexOf(end)];
  return from < 0 || to < from ? undefined : [text.slice(0, from) + start, ...blocks, text.slice(to)].join("\n\n");
}
