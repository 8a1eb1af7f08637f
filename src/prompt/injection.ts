import type { Section } from "./sections.ts";
import { type CompiledScript, compileScript } from "./shell/compile.ts";
import { hole, type Template } from "./shell/syntax.ts";
import { isValue, type Value } from "./slot.ts";
import { type Variables, variableSlots } from "./variables.ts";

/** A shell command whose output takes its place in the prompt. */
export interface Injection extends CompiledScript {
  /** The text as written, to put back when it must not run. */
  readonly source: string;
}

export function prepareInjection(
  section: Section & { readonly source: string },
  variables: Variables,
  sessionEnvironment: Record<string, string>,
): Injection {
  const compiled = compileScript(templateOf(section, variables));
  return { ...compiled, source: section.source, environment: { ...sessionEnvironment, ...compiled.environment } };
}

function templateOf({ text, slots }: Section, variables: Variables): Template {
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
