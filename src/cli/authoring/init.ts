import { planPlugin } from "../../authoring/init/index.ts";
import { isError } from "../../authoring/workspace.ts";
import { writeFiles } from "../../authoring/writing/files.ts";
import { resolveUserPath } from "../../catalog/places.ts";
import { noFindings } from "../../engine/entry.ts";
import { command } from "../../manager/advice.ts";
import type { Caller } from "../../manager/caller.ts";
import { paragraphs } from "../../report/text.ts";
import { sentences, shortPath } from "../../report/view.ts";
import type { Input, Outcome } from "../command.ts";
import { describeEach, folderOf, nothingWritten } from "./shared.ts";

export function init(input: Input, caller: Caller): Outcome {
  const [skill] = (input.flags.get("skill") ?? []).map((path) => resolveUserPath(path, caller.directory, caller.env));
  const findings = noFindings();
  const { name, root, files } = planPlugin(folderOf(input, caller), skill, findings);
  const { diagnostics } = findings;
  if (diagnostics.some(isError)) return nothingWritten(diagnostics);
  writeFiles(files);
  const [folder] = input.operands;
  return {
    data: { name, root, files: files.map(({ file }) => ({ file, state: "created" })), diagnostics },
    render: (view) =>
      paragraphs(
        files.map(({ file }) => `created  ${shortPath(view, file)}`).join("\n"),
        describeEach(diagnostics, view),
        sentences(
          view,
          `Started the plugin ${name}. Edit it, then run ${command("build", folder)} and ${command("check", folder)}.`,
        ),
      ),
  };
}
