import { command } from "../../manager/advice.ts";
import type { Job } from "../../manager/caller.ts";
import { findOutdated } from "../../manager/operations/outdated.ts";
import { update } from "../../manager/operations/update.ts";
import { count, paragraphs } from "../../report/text.ts";
import { sentences, table, type View } from "../../report/view.ts";
import type { Input, Outcome } from "../command.ts";
import { installationOutcome } from "./placed.ts";
import { release, scopeData, sourceOf } from "./wording.ts";

export async function updateCommand({ operands: [name], flags }: Input, job: Job): Promise<Outcome> {
  if ((name === undefined) !== flags.has("all")) {
    throw new Error(`Give either a name or --all, as in ${command("update --all", undefined, job.scope)}.`);
  }
  return installationOutcome(await update(name, flags.has("force"), job), false, job);
}

export async function outdatedCommand(_input: Input, job: Job): Promise<Outcome> {
  const result = await findOutdated(job);
  const { checked, outdated, failures } = result;
  const rows = outdated.map(({ name, current, latest }) => [
    name,
    release(current),
    release(latest) === release(current) ? "files changed" : release(latest),
    sourceOf(latest),
  ]);
  const render = (view: View): string =>
    paragraphs(
      rows.length > 0 ? table(view, [["NAME", "INSTALLED", "LATEST", "SOURCE"], ...rows]) : "",
      sentences(
        view,
        ...failures.map(({ name, error }) => `Could not check ${name}. ${error}`),
        `${count(checked - failures.length - rows.length, "package")} up to date, ${rows.length} outdated.`,
        rows.length > 0 ? `Run ${command("update --all", undefined, job.scope)}.` : "",
      ),
    );
  return { data: { ...scopeData(job.scope), ...result }, render };
}
