import type { Parsed } from "./document.ts";
import { withinLimits } from "./limit-error.ts";
import { lineOfPath } from "./location.ts";
import { YamlReader } from "./yaml-reader.ts";

/** Parses a whole YAML file. One with no content is an empty object. */
export function parseYaml(text: string): Parsed {
  return withinLimits(() => {
    const { tree, problem } = new YamlReader().read(text, 1);
    if (problem) return { problem, partial: tree?.value };
    return { document: { value: tree.value ?? {}, line: (path) => lineOfPath(tree, path) } };
  });
}
