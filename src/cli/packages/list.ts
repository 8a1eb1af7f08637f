import { command } from "../../manager/advice.ts";
import type { Job } from "../../manager/caller.ts";
import { entryOf, type PackageEntry } from "../../manager/entries.ts";
import { lockedPins } from "../../manager/store/lockfile.ts";
import { installedIn } from "../../manager/store/shelves.ts";
import { count, paragraphs } from "../../report/text.ts";
import { sentences, shortPath, table, type View } from "../../report/view.ts";
import type { Input, Outcome } from "../command.ts";
import { release, scopeData, sourceOf } from "./wording.ts";

export function listCommand(_input: Input, { scope }: Job): Outcome {
  const entries = installedIn(scope).map(entryOf);
  const present = new Set(entries.map(({ name }) => name));
  const missing = [...lockedPins(scope).keys()].filter((name) => !present.has(name));

  const render = (view: View): string => {
    const rows = entries.map((entry) => [entry.name, release(entry), stateOf(entry), sourceOf(entry)]);
    const where = shortPath(view, scope.enabled);
    const next = `Add one with ${command("install <source>", undefined, scope)}${scope.kind === "project" ? ", or list --global" : ""}.`;
    return paragraphs(
      rows.length > 0 ? table(view, [["NAME", "VERSION", "STATE", "SOURCE"], ...rows]) : "",
      sentences(
        view,
        rows.length > 0 ? `${count(rows.length, "package")} in ${where}.` : `No packages in ${where}.`,
        missing.length > 0
          ? `Locked and missing: ${missing.join(", ")}. Run ${command("install", undefined, scope)}.`
          : "",
        rows.length + missing.length === 0 ? next : "",
      ),
    );
  };
  return { data: { ...scopeData(scope), entries, missing }, render };
}

function stateOf({ enabled, managed, fingerprint }: PackageEntry): string {
  if (!managed) return "unmanaged";
  if (!fingerprint) return "damaged";
  return enabled ? "enabled" : "disabled";
}
