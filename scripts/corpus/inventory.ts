import { readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import type { Survey } from "./survey.ts";

const kinds = ["skills", "commands", "agents", "mcp"] as const;

/** What a vendor's own tool lists, by plugin folder. Servers stand under their bare names. */
type Inventory = Record<string, Record<(typeof kinds)[number], string[]>>;

/** How many components an inventory names, and a line for each that the catalog lacks. */
export function compareWithInventory(
  file: string,
  folder: string,
  { plugins }: Survey,
): { total: number; missing: string[] } {
  const inventory: Inventory = JSON.parse(readFileSync(file, "utf8"));
  const expected = Object.entries(inventory).flatMap(([path, listed]) => {
    const root = realpathSync(join(folder, path));
    const loaded = plugins.map(({ plugin }) => plugin).filter((plugin) => plugin.root === root);
    return kinds.flatMap((kind) =>
      listed[kind].map((id) => ({
        line: `${path}: ${kind} ${id}`,
        isLoaded: loaded.some(({ name, components }) =>
          components[kind].some((component) => component.id === (kind === "mcp" ? `${name}-${id}` : id)),
        ),
      })),
    );
  });
  return { total: expected.length, missing: expected.filter(({ isLoaded }) => !isLoaded).map(({ line }) => line) };
}
