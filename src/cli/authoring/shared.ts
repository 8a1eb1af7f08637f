import { resolveUserPath } from "../../catalog/places.ts";
import type { Diagnostic } from "../../generated/catalog.ts";
import type { Caller } from "../../manager/caller.ts";
import { describeCause, groupCauses } from "../../report/causes.ts";
import type { View } from "../../report/view.ts";
import type { Input, Outcome } from "../command.ts";

export function folderOf({ operands: [typed = "."] }: Input, { directory, env }: Caller): string {
  return resolveUserPath(typed, directory, env);
}

/** An author has to visit each place, so none is folded into another. */
export function describeEach(diagnostics: readonly Diagnostic[], view: View): string {
  return groupCauses(diagnostics)
    .flat()
    .map(({ plugin: _, ...diagnostic }) => describeCause([diagnostic], view))
    .join("\n");
}

export function nothingWritten(diagnostics: readonly Diagnostic[]): Outcome {
  return { data: { diagnostics }, render: (view) => describeEach(diagnostics, view), error: "Nothing was written." };
}
