import type { Prompt } from "../generated/catalog.ts";
import { argumentStyles } from "./arguments.ts";
import { type Attachment, findAttachments } from "./attachments.ts";
import { growthCheck } from "./growth.ts";
import { appendix, splitSections, withArguments } from "./sections.ts";
import { type CompiledScript, compileScript } from "./shell/compile.ts";
import { templateOf } from "./shell/template.ts";
import { applyEdits, isValue } from "./slot.ts";
import { type Session, sessionValues, variableSlots } from "./variables.ts";

export { coversCommands, matchesCommand } from "./command-patterns.ts";
export type { Attachment };

export interface Invocation {
  /** What the user typed after the command's name. */
  readonly typed: string;
  readonly session: Session;
}

/** A shell command whose output takes its place in the prompt. */
export interface Injection extends CompiledScript {
  /** The text as written, to put back when it must not run. */
  readonly source: string;
}

export interface Rendered {
  /** Joined, with each injection's output in its place, these are the prompt. Nothing in them expands again. */
  readonly parts: (string | Injection)[];
  readonly attachments: Attachment[];
}

/**
 * Turns a skill or command, and the text typed after it, into what the model gets.
 * Like `staticBody`, it throws a RangeError rather than grow without bound.
 */
export function renderPrompt(prompt: Prompt, { typed, session }: Invocation): Rendered {
  if (!argumentStyles[prompt.argumentStyle].trims) return expand(prompt, typed.trim(), session);
  const { parts, attachments } = expand({ ...prompt, body: prompt.body.trim() }, typed.trim(), session);
  return { parts: trimEnds(parts), attachments };
}

function expand(prompt: Prompt, typed: string, session: Session): Rendered {
  const style = argumentStyles[prompt.argumentStyle];
  const slots = style.slots(prompt, typed);
  const variables = new Map([...Object.entries(prompt.variables), ...sessionValues(prompt, session)]);
  const environment = Object.fromEntries((prompt.sessionEnvironment ?? []).map((name) => [name, session.id]));
  const checkGrowth = growthCheck(prompt.id);
  checkGrowth(slots);

  const sections = splitSections(prompt, slots);
  if (typed && !slots.some(isValue)) sections.push(appendix(style.label(prompt), typed));

  const parts: Rendered["parts"] = prompt.folder ? [`Base directory for this skill: ${prompt.folder}\n\n`] : [];
  const attachments = new Map<string, Attachment>();
  for (const section of sections) {
    if (section.source !== undefined) {
      checkGrowth(variableSlots(section.text, variables));
      const compiled = compileScript(templateOf(section, variables));
      parts.push({ ...compiled, source: section.source, environment: { ...environment, ...compiled.environment } });
      continue;
    }
    const prose = withArguments(section, style.inProse);
    const insertions = variableSlots(prose.text, variables);
    checkGrowth(insertions);
    appendText(parts, applyEdits(prose.text, insertions));

    for (const { path: written, origin } of findAttachments(prose, prompt.attachments)) {
      const path = applyEdits(written, variableSlots(written, variables));
      if (origin === "typed" || !attachments.has(path)) attachments.set(path, { path, origin });
    }
  }
  return { parts, attachments: [...attachments.values()] };
}

/** The body with only the plugin's variables expanded, for a skill that is attached or preloaded, not invoked. */
export function staticBody({ id, body, variables }: Prompt): string {
  const insertions = variableSlots(body, new Map(Object.entries(variables)));
  growthCheck(id)(insertions);
  return applyEdits(body, insertions);
}

/** Whether `staticBody` would leave something that loading the prompt, even with no arguments, must replace. */
export function needsSession(prompt: Prompt): boolean {
  return (
    argumentStyles[prompt.argumentStyle].slots(prompt, "").length > 0 ||
    variableSlots(prompt.body, sessionValues(prompt, { id: "" })).length > 0 ||
    splitSections(prompt, []).length > 1
  );
}

function appendText(parts: Rendered["parts"], text: string): void {
  const last = parts.at(-1);
  if (typeof last === "string") parts[parts.length - 1] = last + text;
  else if (text) parts.push(text);
}

function trimEnds(parts: Rendered["parts"]): Rendered["parts"] {
  return parts.map((part, at) => {
    if (typeof part !== "string") return part;
    const text = at === 0 ? part.trimStart() : part;
    return at === parts.length - 1 ? text.trimEnd() : text;
  });
}
