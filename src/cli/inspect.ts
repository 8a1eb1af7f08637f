import { existsSync, statSync } from "node:fs";
import { loadCatalog } from "../catalog/load.ts";
import { resolveUserPath } from "../catalog/places.ts";
import { formatNames } from "../generated/format-names.ts";
import { publicCatalog } from "../report/public-catalog.ts";
import { catalogReport } from "../report/report.ts";
import type { Context, Input, Outcome } from "./command.ts";

const unfoldHint = "Add --verbose to see everything, or inspect one plugin's folder.";

export function inspect({ operands, flags }: Input, context: Context): Outcome {
  const project = flags.get("project");
  const catalog = loadCatalog({
    directory: project === undefined ? context.directory : projectFolder(project, context),
    exactProject: project !== undefined,
    env: context.env,
    paths: operands.length > 0 ? operands.map((path) => absolute(path, context)) : undefined,
    withoutFormats: formatNames.filter((format) => flags.has(`no-${format}`)),
  });
  return {
    data: publicCatalog(catalog),
    render: (view) => catalogReport(catalog, { ...view, verbose: flags.has("verbose"), unfoldHint }),
    foundFault: catalog.diagnostics.some(({ severity }) => severity === "error"),
  };
}

function projectFolder(typed: string, context: Context): string {
  const folder = absolute(typed, context);
  if (existsSync(folder) && statSync(folder).isDirectory()) return folder;
  throw new Error(`--project must name a folder, and there is none at ${folder}.`);
}

function absolute(typed: string, { directory, env }: Context): string {
  return resolveUserPath(typed, directory, env);
}
