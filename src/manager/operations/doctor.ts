import { existsSync } from "node:fs";
import { join } from "node:path";
import { findAdapterEntries, loadedEntry } from "../../catalog/host-config/entries.ts";
import type { Scope } from "../../catalog/packages/scope.ts";
import { reportingDamage } from "../../catalog/packages/stored.ts";
import type { Diagnostic } from "../../generated/catalog.ts";
import type { Journal } from "../../generated/packages.ts";
import { redact } from "../../report/redact.ts";
import { command } from "../advice.ts";
import type { Job } from "../caller.ts";
import { catalogFor } from "../catalog.ts";
import { describeEdits } from "../placing/guards.ts";
import { editsIn } from "../snapshots/edits.ts";
import { isInterrupted } from "../store/change.ts";
import { type Places, placesOf, readJournal, workFolders } from "../store/journal.ts";
import { lockOwner } from "../store/lock.ts";
import { lockedPins } from "../store/lockfile.ts";
import { installedIn } from "../store/shelves.ts";
import { namesIn } from "../store/write.ts";

export interface Examination {
  /** There is no problem. What awaits the user is none. */
  readonly healthy: boolean;
  readonly adapter: readonly {
    readonly file: string;
    readonly line?: number;
    readonly package: string;
    readonly loaded: boolean;
  }[];
  readonly searched: readonly { readonly path: string; readonly exists: boolean }[];
  readonly manager: string;
  readonly lock?: { readonly pid: number; readonly host: string; readonly alive: boolean };
  readonly journal?: Pick<Journal, "action" | "name"> & Places;
  readonly backups: readonly string[];
  readonly problems: readonly Diagnostic[];
  /** What is held back until the user gives their trust or a value. */
  readonly awaiting: readonly Diagnostic[];
}

/** Reads and changes nothing. */
export function examine(job: Job): Examination {
  const { scope } = job;
  const catalog = catalogFor(job);
  const problems = catalog.diagnostics.filter(
    ({ rule }) => rule.startsWith("settings/") || rule === "packages/missing",
  );
  const reporting = <Value>(read: () => Value): Value | undefined =>
    reportingDamage({ diagnostics: problems, trace: [] }, read);

  const adapter = adapterEntries(job);
  const journal = reporting(() => readJournal(scope));
  const owner = lockOwner(scope.manager);
  problems.push(
    ...adapterProblems(adapter),
    ...(reporting(() => packageProblems(scope)) ?? []),
    ...interruption(scope),
  );
  const { backups } = workFolders(scope);
  return {
    healthy: problems.length === 0,
    adapter,
    searched: catalog.searched.map((path) => ({ path, exists: existsSync(path) })),
    manager: scope.manager,
    lock: owner && { pid: owner.pid, host: owner.host, alive: owner.isAlive },
    journal: journal && { action: journal.action, name: journal.name, ...placesOf(journal, scope) },
    backups: namesIn(backups).map((name) => join(backups, name)),
    problems,
    awaiting: catalog.diagnostics.filter((diagnostic) => diagnostic.cost === "held" && !problems.includes(diagnostic)),
  };
}

function adapterEntries({ directory, project, env }: Job): Examination["adapter"] {
  const { entries } = findAdapterEntries(project ?? directory, env);
  const loaded = loadedEntry(entries);
  return entries.map((entry) => ({
    file: entry.file,
    line: entry.position?.line,
    package: redact(entry.target),
    loaded: entry === loaded,
  }));
}

function adapterProblems(entries: Examination["adapter"]): Diagnostic[] {
  const loaded = entries.find((entry) => entry.loaded);
  if (!loaded) {
    const message = "The adapter is not in OpenCode's config, so no plugin loads.";
    return [{ rule: "adapter/absent", severity: "error", message, remedy: `Run ${command("setup")}.` }];
  }
  // A project may repeat the global entry in order to give it other options.
  const isSecondCopy = ({ file, package: target }: (typeof entries)[number]): boolean =>
    target !== loaded.package || file === loaded.file;
  return entries
    .filter((entry) => entry !== loaded && isSecondCopy(entry))
    .map(({ file, line }) => ({
      rule: "adapter/twice",
      severity: "warning",
      file,
      line,
      message: "The adapter is in OpenCode's config more than once, and this entry's options are dropped.",
      remedy: "Remove this entry.",
    }));
}

function packageProblems(scope: Scope): Diagnostic[] {
  const pins = lockedPins(scope);
  return installedIn(scope)
    .filter(({ managed }) => managed)
    .flatMap(({ name, directory, pin }): Diagnostic[] => {
      const warning = { severity: "warning", plugin: name, file: directory } as const;
      const edits = editsIn(directory);
      if (edits.length > 0) {
        const remedy = `To go back to its source and keep a backup, run ${command("update --force", name, scope)}.`;
        return [
          { ...warning, rule: "packages/edited", message: `It has been edited: ${describeEdits(edits)}.`, remedy },
        ];
      }
      if (pins.get(name)?.fingerprint === pin?.fingerprint) return [];
      const message = pins.has(name) ? "It is not the version that the lockfile pins." : "The lockfile lacks it.";
      return [
        { ...warning, rule: "packages/unlocked", message, remedy: `Run ${command("install", undefined, scope)}.` },
      ];
    });
}

function interruption(scope: Scope): Diagnostic[] {
  if (!isInterrupted(scope)) return [];
  const message = "A change was interrupted, and no other is allowed until it is settled.";
  return [
    {
      rule: "packages/interrupted",
      severity: "error",
      file: scope.manager,
      message,
      remedy: `Run ${command("doctor --repair", undefined, scope)}.`,
    },
  ];
}
