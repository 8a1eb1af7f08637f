import { resolveUserPath } from "../catalog/places.ts";
import type { Tracer } from "../catalog/tracer.ts";
import type { Catalog } from "../generated/catalog.ts";
import { formatNames } from "../generated/format-names.ts";
import type { Caller } from "../manager/caller.ts";
import { catalogFor } from "../manager/catalog.ts";
import { publicCatalog } from "../report/public-catalog.ts";
import { catalogReport } from "../report/report.ts";
import type { Input, Outcome } from "./command.ts";
import { jobFor } from "./job.ts";

const unfoldHint = "Add --verbose to see everything, or inspect one plugin's folder.";

export function inspect(input: Input, caller: Caller): Outcome {
  const { flags } = input;
  const catalog = catalogAt(input, caller);
  return {
    data: publicCatalog(catalog),
    render: (view) => catalogReport(catalog, { ...view, verbose: flags.has("verbose"), unfoldHint }),
    foundFault: catalog.diagnostics.some(({ severity }) => severity === "error"),
  };
}

/** What loads from the paths that the operands name, or without any in the project. */
export function catalogAt(input: Input, caller: Caller, tracer?: Tracer): Catalog {
  return catalogFor(jobFor(input, caller), {
    paths: input.operands.map((path) => resolveUserPath(path, caller.directory, caller.env)),
    withoutFormats: formatNames.filter((format) => input.flags.has(`no-${format}`)),
    tracer,
  });
}
