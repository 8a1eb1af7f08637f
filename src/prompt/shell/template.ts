import type { Section } from "../sections.ts";
import { isValue, type Value } from "../slot.ts";
import { type Variables, variableSlots } from "../variables.ts";
import { hole, type Template } from "./syntax.ts";

/** Takes the arguments and variables out of an injection's script, leaving holes. */
export function templateOf({ text, slots }: Section, variables: Variables): Template {
  const values: Value[] = [];
  let code = "";

  const addOwnText = (own: string): void => {
    let at = 0;
    for (const slot of variableSlots(own, variables)) {
      code += own.slice(at, slot.start) + hole;
      values.push(slot);
      at = slot.end;
    }
    code += own.slice(at);
  };

  let at = 0;
  for (const slot of slots) {
    addOwnText(text.slice(at, slot.start));
    code += isValue(slot) ? hole : slot.text;
    if (isValue(slot)) values.push(slot);
    at = slot.end;
  }
  addOwnText(text.slice(at));
  return { code: code.replaceAll("\r\n", "\n").trim(), values };
}
