import { command } from "../../manager/advice.ts";
import type { Job } from "../../manager/caller.ts";
import { catalogFor } from "../../manager/catalog.ts";
import { didYouMean } from "../../report/suggest.ts";

export function unknownPlugin(name: string, job: Job): Error {
  const names = catalogFor(job).plugins.map((plugin) => plugin.name);
  return new Error(
    `No plugin here is named "${name}". ${didYouMean(name, names)}Run ${command("inspect")} to list them.`,
  );
}
