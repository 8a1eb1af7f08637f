import { command } from "../../manager/advice.ts";
import type { Job } from "../../manager/caller.ts";
import { catalogOf } from "../../manager/catalog.ts";
import { install } from "../../manager/operations/install.ts";
import { type RestoreRequest, restore } from "../../manager/operations/restore.ts";
import { describeCause, groupCauses } from "../../report/causes.ts";
import { count, paragraphs } from "../../report/text.ts";
import { sentences, shortPath, type View } from "../../report/view.ts";
import type { Input, Outcome } from "../command.ts";
import { offerTrust } from "../trust/ask.ts";
import { describePlaced, installationOutcome } from "./placed.ts";
import { reloadHint, scopeData } from "./wording.ts";

export async function installCommand({ operands: [source], flags }: Input, job: Job): Promise<Outcome> {
  const [force, dryRun, frozen] = [flags.has("force"), flags.has("dry-run"), flags.has("frozen")];
  if (source === undefined) {
    const stray = ["ref", "subdir", "plugin", "all"].find((name) => flags.has(name));
    if (stray) throw new Error(`--${stray} needs a source, as in ${command("install owner/repo")}.`);
    return restoreOutcome({ frozen, force, dryRun }, job);
  }
  if (frozen) throw new Error("--frozen restores the lockfile as it is. Leave out either it or the source.");
  if (flags.has("all") && flags.has("plugin"))
    throw new Error("--all takes every plugin. Leave out either it or --plugin.");

  const request = {
    source,
    ref: flags.get("ref")?.[0],
    subdirectory: flags.get("subdir")?.[0],
    names: flags.get("plugin"),
  };
  return installationOutcome(await install({ ...request, all: flags.has("all"), force, dryRun }, job), dryRun, job);
}

async function restoreOutcome(request: Required<RestoreRequest>, job: Job): Promise<Outcome> {
  const { dryRun } = request;
  const { packages, locked } = await restore(request, job);
  const changed = packages.filter(({ change }) => change !== "unchanged");
  const render = (view: View): string =>
    paragraphs(
      changed.map((item) => describePlaced(item, dryRun, view)).join("\n"),
      groupCauses(changed.flatMap(({ warnings }) => warnings))
        .map((cause) => describeCause(cause, view))
        .join("\n"),
      sentences(
        view,
        locked.length > 0
          ? `${dryRun ? "Would add" : "Added"} to the lockfile what was installed without it: ${locked.join(", ")}. Uninstall any that the team has dropped.`
          : "",
        dryRun && changed.length > 0
          ? ""
          : `${count(packages.length + locked.length, "package")} as pinned in ${shortPath(view, job.scope.lockfile)}.`,
        changed.length > 0 && !dryRun ? reloadHint(job) : "",
      ),
    );
  const sequel = dryRun ? undefined : offerTrust(() => catalogOf(packages, [], job).plugins, job);
  return { data: { ...scopeData(job.scope), dryRun, packages, locked }, render, sequel };
}
