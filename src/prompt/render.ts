import type { Prompt } from "../generated/catalog.ts";
import { argumentStyles } from "./arguments.ts";
import { type Attachment, findAttachments } from "./attachments.ts";
import { type Injection, prepareInjection } from "./injection.ts";
import { type Section, splitSections } from "./sections.ts";
import { applyEdits, isValue, type Slot } from "./slot.ts";
import { expandVariables, type Session, sessionValues, variableSlots } from "./variables.ts";

export { coversCommands, matchesCommand } from "./command-patterns.ts";
export type { Attachment, Injection };

export interface Invocation {
  /** What the user typed after the command's name. */
  readonly typed: string;
  readonly session: Session;
}

export interface Rendered {
  /** Joined, with each injection's output in its place, these are the prompt. Nothing in them expands again. */
  readonly parts: (string | Injection)[];
  readonly attachments: Attachment[];
}

/** Turns a skill or command, and the text typed after it, into what the model gets. */
export function renderPrompt(prompt: Prompt, { typed: untrimmed, session }: Invocation): Rendered {
  const typed = untrimmed.trim();
  const style = argumentStyles[prompt.argumentStyle];
  const slots = style.slots(prompt, typed);
  const variables = new Map([...Object.entries(prompt.variables), ...sessionValues(prompt, session)]);
  const environment = Object.fromEntries((prompt.sessionEnvironment ?? []).map((name) => [name, session.id]));

  const sections = splitSections(prompt, slots);
  if (typed && !slots.some(isValue)) sections.push(appendix(style.label, typed));

  const parts: Rendered["parts"] = [];
  const attachments = new Map<string, Attachment>();
  const addProse = (text: string): void => {
    const last = parts.at(-1);
    if (typeof last === "string") parts[parts.length - 1] = last + text;
    else if (text) parts.push(text);
  };

  if (prompt.folder !== undefined) addProse(`Base directory for this skill: ${prompt.folder}\n\n`);
  for (const { source, ...section } of sections) {
    if (source !== undefined) {
      parts.push(prepareInjection({ ...section, source }, variables, environment));
      continue;
    }
    const prose = withArguments(section, style.inProse);
    addProse(expandVariables(prose.text, variables));
    for (const { path: written, origin } of prompt.attachments ? findAttachments(prose.text, prose.slots) : []) {
      const path = expandVariables(written, variables);
      if (origin === "typed" || !attachments.has(path)) attachments.set(path, { path, origin });
    }
  }
  return { parts, attachments: [...attachments.values()] };
}

/** The body with only the plugin's variables expanded, for a skill that is attached or preloaded, not invoked. */
export function staticBody(prompt: Prompt): string {
  return expandVariables(prompt.body, new Map(Object.entries(prompt.variables)));
}

/** Whether `staticBody` would leave something that loading the prompt, even with no arguments, must replace. */
export function needsSession(prompt: Prompt): boolean {
  return (
    argumentStyles[prompt.argumentStyle].slots(prompt, "").length > 0 ||
    variableSlots(prompt.body, sessionValues(prompt, { id: "" })).length > 0 ||
    splitSections(prompt, []).length > 1
  );
}

/** The section that carries typed text which no placeholder took. */
function appendix(label: string, typed: string): Section {
  const text = `\n\n${label}`;
  return { text, slots: [{ start: text.length, end: text.length, origin: "typed", text: typed, words: [] }] };
}

/** Fills a section's slots, and says where each has come to lie. */
function withArguments({ text, slots }: Section, inProse: (typed: string) => string): Section {
  const filled = slots.map((slot) => (isValue(slot) ? { ...slot, text: inProse(slot.text) } : slot));
  let shift = 0;
  const moved = filled.map((slot): Slot => {
    const start = slot.start + shift;
    shift += slot.text.length - (slot.end - slot.start);
    return { ...slot, start, end: start + slot.text.length };
  });
  return { text: applyEdits(text, filled), slots: moved };
}
