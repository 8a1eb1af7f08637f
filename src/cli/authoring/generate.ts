import { planCopies } from "../../authoring/build/index.ts";
import { planMarketplaces } from "../../authoring/index/index.ts";
import { distinct, isError, openFolder } from "../../authoring/workspace.ts";
import type { Output, Plan } from "../../authoring/writing/plan.ts";
import { command } from "../../manager/advice.ts";
import type { Caller } from "../../manager/caller.ts";
import { count, paragraphs } from "../../report/text.ts";
import { sentences, shortPath } from "../../report/view.ts";
import type { Input, Outcome } from "../command.ts";
import { describeEach, folderOf, nothingWritten } from "./shared.ts";

const onceWritten: Record<Output["state"], string> = { missing: "created", stale: "updated", current: "current" };

export function build(input: Input, caller: Caller): Outcome {
  return carryOut(planCopies(openFolder(folderOf(input, caller))), "build", input);
}

export function index(input: Input, caller: Caller): Outcome {
  return carryOut(planMarketplaces(openFolder(folderOf(input, caller))), "index", input);
}

function carryOut(plan: Plan, name: string, { flags, operands: [folder] }: Input): Outcome {
  const diagnostics = distinct(plan.findings.diagnostics);
  if (diagnostics.some(isError)) return nothingWritten(diagnostics);
  const isDry = flags.has("check");
  if (!isDry) plan.write();
  const files = plan.outputs.map(({ file, state }) => ({ file, state: isDry ? state : onceWritten[state] }));
  const drifted = isDry ? files.filter(({ state }) => state !== "current").length : 0;
  return {
    data: { files, diagnostics },
    render: (view) =>
      paragraphs(
        files.map(({ file, state }) => `${state.padEnd(7)}  ${shortPath(view, file)}`).join("\n"),
        describeEach(diagnostics, view),
        drifted > 0 ? sentences(view, `${count(drifted, "file")} out of date. Run ${command(name, folder)}.`) : "",
      ),
    foundFault: drifted > 0,
  };
}
