import type { Job } from "../../manager/caller.ts";
import { type Examination, examine } from "../../manager/operations/doctor.ts";
import { type Repair, repairScope } from "../../manager/store/change.ts";
import { describeCause, groupCauses } from "../../report/causes.ts";
import { count, paragraphs, printable } from "../../report/text.ts";
import { facts, paint, place, sentences, shortPath, type View } from "../../report/view.ts";
import type { Input, Outcome } from "../command.ts";
import { scopeData } from "./wording.ts";

const repairs: Record<Repair | "none", string> = {
  finished: "Finished the interrupted change.",
  undone: "Undid the interrupted change. Run its command again.",
  cleaned: "Cleared what an interrupted command had left. Every package is whole.",
  none: "There was nothing to repair.",
};

export async function doctorCommand({ flags }: Input, job: Job): Promise<Outcome> {
  const repair = flags.has("repair") ? ((await repairScope(job.scope)) ?? "none") : undefined;
  const examination = examine(job);
  const { problems, awaiting } = examination;
  const render = (view: View): string =>
    paragraphs(
      repair ? sentences(view, repairs[repair]) : "",
      facts(view, [...setupFacts(examination, job, view), ...managerFacts(examination, view)]),
      [...groupCauses(awaiting), ...groupCauses(problems)].map((cause) => describeCause(cause, view)).join("\n"),
      paint(
        view,
        "strong",
        `${count(problems.length, "problem")}. ${awaiting.length || "Nothing"} waiting for trust or a value.`,
      ),
    );
  return { data: { ...scopeData(job.scope), repair, ...examination }, render };
}

function setupFacts({ adapter, searched }: Examination, { scope }: Job, view: View): [string, string][] {
  const entries = adapter.map(({ file, line }) => place(view, file, line)).join(", ");
  return [
    [
      "adapter",
      adapter.length === 0
        ? "not in OpenCode's config"
        : `${adapter.length === 1 ? "once" : `${adapter.length} times`}, at ${entries}`,
    ],
    ["scope", shortPath(view, scope.enabled)],
    ...searched.map(({ path, exists }, index): [string, string] => [
      index === 0 ? "searched" : "",
      shortPath(view, path) + (exists ? "" : " (absent)"),
    ]),
  ];
}

/** Paths are whole here, for a user who may want to move things by hand. */
function managerFacts({ manager, lock, journal, backups }: Examination, view: View): [string, string][] {
  return [
    ["state", lock || journal ? printable(manager) : ""],
    ["lock", lock ? printable(`process ${lock.pid} on ${lock.host}, ${lock.alive ? "still running" : "gone"}`) : ""],
    ["journal", journal ? printable(`${journal.action} ${journal.name}`) : ""],
    ...(["source", "target", "backup"] as const).map((key): [string, string] => [
      `  ${key}`,
      journal ? printable(journal[key] ?? "none") : "",
    ]),
    ...backups.map((path, index): [string, string] => [index === 0 ? "backups" : "", shortPath(view, path)]),
  ];
}
