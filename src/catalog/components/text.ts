import type { Reference } from "../../engine/placeholders.ts";
import type { Prompt } from "../../generated/catalog.ts";
import type { Option } from "./options.ts";
import { type Draft, type PluginReader, positionOf } from "./reader.ts";
import { expandFields, placeOf } from "./variables.ts";

export interface ExpandedText<Fields> extends Pick<Prompt, "variables" | "sessionVariables" | "held"> {
  readonly fields: Fields;
}

/**
 * Expands a component that the model will read. The environment is never consulted, whatever the mapping allows,
 * and a secret refuses the component.
 */
export function expandText<Fields extends object>(
  draft: Draft<Fields>,
  plugin: PluginReader,
  options: ReadonlyMap<string, Option>,
): ExpandedText<Fields> | undefined {
  const variables = new Map<string, string>();
  const sessionVariables = new Map<string, "session" | "effort">();
  const used = new Map<string, string>();

  const valueFor = ({ kind, name, fallback }: Reference, target: string): string | undefined => {
    if (kind === "skill-folder") return draft.match?.parent.path;
    if (kind !== "option") return placeOf(kind, plugin);
    if (!options.has(name)) return undefined;
    used.set(name, target);
    return options.get(name)?.value ?? fallback;
  };
  // Typed arguments may name a variable that the body does not. An option is known only where the body names it.
  for (const kind of draft.expansions.body ?? []) {
    for (const name of kind === "option" ? [] : (draft.format.variables?.[kind] ?? [])) {
      const value = valueFor({ kind, name }, "body");
      if (value !== undefined) variables.set(name, value);
      else if (kind === "session" || kind === "effort") sessionVariables.set(name, kind);
    }
  }
  const fields = expandFields(draft, (references, target, inner) => {
    const value = references.map((reference) => valueFor(reference, target)).find((found) => found !== undefined);
    if (value !== undefined && target === "body") variables.set(inner, value);
    return value;
  });

  const uses = [...used].map(([name, target]) => ({ name, position: positionOf(draft, target), ...options.get(name) }));
  const secret = uses.find(({ isSecret }) => isSecret);
  if (secret) {
    const message = `This text uses the secret ${secret.name}, which must not reach the model, so it is refused.`;
    const remedy =
      "Remove the placeholder or, for a variable that is no secret, name it in `configuration.publicVariables`.";
    return plugin.refuse("options/secret-in-text", secret.position, message, remedy);
  }
  for (const { problem, position } of uses) {
    if (!problem) continue;
    const message = `${problem.message}, so what uses it is held back.`;
    plugin.report({
      rule: "options/missing",
      severity: "warning",
      ...position,
      message,
      remedy: problem.remedy,
      cost: "held",
    });
  }
  return {
    fields,
    variables: Object.fromEntries(variables),
    sessionVariables: Object.fromEntries(sessionVariables),
    held: uses.some(({ problem }) => problem) || undefined,
  };
}
