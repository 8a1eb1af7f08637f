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
