import type { Verdict } from "../generated/dialect.ts";
import type { Reply } from "./reply.ts";
import type { ActiveHook } from "./roster.ts";
import { contractOf, type Input, textOfOutput } from "./tools.ts";
import type { View } from "./views.ts";

export interface Answer extends Reply {
  readonly hook: ActiveHook;
  readonly view?: View;
}

/** What all the hooks of one moment come to. */
export interface Outcome {
  /** In the order of the hooks, so that the prompt is the same on every run. */
  readonly answers: readonly Answer[];
  readonly decision?: Verdict["decision"];
  /** Of those who gave that decision, each with its plugin's name. */
  readonly reasons: string;
  readonly contexts: readonly string[];
  /** The call's new input, under OpenCode's keys. */
  readonly input?: Input;
  readonly resultText?: string;
  readonly halt: boolean;
}

export const noOutcome: Outcome = { answers: [], reasons: "", contexts: [], halt: false };

/** The strictest decision wins. Of several new inputs or results, the last to `finish` does. */
export function combine(answers: readonly Answer[], finished: readonly Answer[]): Outcome {
  let input: Input | undefined;
  const refusals: Answer[] = [];
  for (const { hook, view, input: updated } of finished) {
    try {
      if (view && updated) input = view.rewrite(hook.speaks.mergesInput ? { ...view.input, ...updated } : updated);
    } catch (error) {
      refusals.push({
        hook,
        decision: "deny",
        reason: `Its new input cannot be applied: ${(error as Error).message}.`,
      });
    }
  }
  const all = [...answers, ...refusals];
  const decision = (["deny", "ask", "allow"] as const).find((each) => all.some((answer) => answer.decision === each));
  const replacer = finished.findLast(({ output }) => output !== undefined && output !== null);
  return {
    answers,
    decision,
    reasons: [...new Set(all.filter((answer) => decision && answer.decision === decision).map(reasonOf))].join("\n"),
    contexts: [...new Set(answers.flatMap(({ context }) => context?.trim() || []))],
    input,
    resultText:
      replacer?.view && textOfOutput(replacer.output, contractOf(replacer.view.tool, replacer.hook.speaks).text),
    halt: answers.some(({ halt }) => halt),
  };
}

export function reasonOf({ hook, reason, decision }: Answer): string {
  return `${titleOf(hook)}: ${reason?.trim() || (decision === "ask" ? "It asks you to confirm." : "Blocked.")}`;
}

export function titleOf({ event, plugin }: ActiveHook): string {
  return `${event} hook of ${plugin.name}`;
}
