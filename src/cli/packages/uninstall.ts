import type { Job } from "../../manager/caller.ts";
import { uninstall } from "../../manager/operations/uninstall.ts";
import { sentences, shortPath, type View } from "../../report/view.ts";
import type { Input, Outcome } from "../command.ts";
import { reloadHint } from "./wording.ts";

export async function uninstallCommand({ operands: [typed = ""], flags }: Input, job: Job): Promise<Outcome> {
  const removal = await uninstall(typed, flags.has("force"), job);
  const { name, directory, backup } = removal;
  const render = (view: View): string =>
    directory === undefined
      ? sentences(view, `Removed ${name} from the lockfile. It was not installed.`)
      : sentences(
          view,
          `Uninstalled ${name} from ${shortPath(view, directory)}. Any data that it saved is kept.`,
          backup ? `Your edited copy is now in ${shortPath(view, backup)}` : "",
          reloadHint(job),
        );
  return { data: removal, render };
}
