import type { Format } from "../../engine/mapping.ts";
import { formats } from "../../generated/formats.ts";

/** The file that holds a row, from its id `<folder>/<table>/<name>`. A check in code has none. */
export function mappingFileOf(rule: string, reading: Format): string | undefined {
  const [folder, table, name] = rule.split("/");
  if (name === undefined) return undefined;
  const format = [reading, ...formats].find((known) => known.name === folder);
  return `mappings/${format ? `${format.name}/${format.version}` : folder}/${table}.yaml`;
}
