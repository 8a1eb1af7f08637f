import type { Diagnostic } from "../../generated/catalog.ts";
import type { Gap, ToolState } from "./state.ts";

/** Says that what a gap could have switched off stays off. The fault itself has a diagnostic of its own. */
export function leftOff(subject: string, { file, line }: Gap, { format }: ToolState): Diagnostic {
  return {
    rule: "installed/left-off",
    severity: "warning",
    file,
    line,
    message: `${subject} from ${format.title} stay off, since what cannot be read here may switch them off.`,
    remedy: "Correct the file, and run /agent-plugins.",
    cost: "held",
  };
}
