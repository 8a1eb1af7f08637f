import { own } from "../../engine/values.ts";
import { type Draft, type PluginReader, positionOf } from "./reader.ts";

/** The `provider/model` for a draft's model. Undefined means the session's own. */
export function modelOf(draft: Draft<{ model?: string }>, plugin: PluginReader): string | undefined {
  const { model } = draft.fields;
  if (model === undefined) return undefined;
  const aliases = plugin.settings.agents?.modelAliases;
  const mapped = own(aliases, model) ?? own(aliases, model.toLowerCase());
  if (mapped) return mapped;
  // A colon before the slash marks a cloud's resource name, not a provider.
  if (/^[^/:\s]+\/\S+$/.test(model)) return model;

  plugin.report({
    rule: "models/alias",
    severity: "warning",
    ...positionOf(draft, "model"),
    message: `The model \`${model}\` names no provider, so the session's model is used.`,
    remedy: `Set \`agents.modelAliases.${model}\` to a provider/model.`,
  });
  return undefined;
}
