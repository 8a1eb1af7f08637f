import type { Job } from "../../manager/caller.ts";
import { findInstalled } from "../../manager/entries.ts";
import { shelve } from "../../manager/operations/shelve.ts";
import { checkScope } from "../../manager/store/change.ts";
import { sentences, shortPath, type View } from "../../report/view.ts";
import type { Input, Outcome } from "../command.ts";
import { reloadHint } from "./wording.ts";

type Action = "enable" | "disable";

export function shelveCommand(action: Action): (input: Input, job: Job) => Promise<Outcome> {
  return async ({ operands: [name = ""] }, job) => {
    checkScope(job.scope);
    if (!findInstalled(job.scope, name)?.managed) await pointToSetting(name, action, job);
    const moved = await shelve(name, `${action}d`, action, job);
    const render = (view: View): string =>
      moved.changed
        ? sentences(view, `${moved.name} is ${action}d, in ${shortPath(view, moved.directory)}.`, reloadHint(job))
        : sentences(view, `${moved.name} is already ${action}d.`);
    return { data: moved, render };
  };
}

/** A plugin that the manager did not install is switched by a setting, under the name that it loads by. */
async function pointToSetting(typed: string, action: Action, job: Job): Promise<void> {
  const { unmanagedPlugin } = await import("../../manager/catalog.ts");
  const plugin = unmanagedPlugin(typed, job);
  if (!plugin) return;
  const setting = JSON.stringify({ plugins: { [plugin.name]: { enabled: action === "enable" } } });
  throw new Error(
    `${plugin.root} is unmanaged, so it stays where it is. To ${action} it, set \`plugins.${plugin.name}.enabled\` to ${action === "enable"} in the options of the adapter's entry in opencode.json: ${setting}`,
  );
}
