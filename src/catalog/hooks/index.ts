import { interpret } from "../../engine/interpreter.ts";
import type { Format } from "../../engine/mapping.ts";
import { compileMatcher } from "../../engine/matcher.ts";
import { UnboundedRegex } from "../../engine/regex-syntax.ts";
import { compact, own } from "../../engine/values.ts";
import type { Hook, HookFields, Prompt } from "../../generated/catalog.ts";
import type { Option } from "../components/options.ts";
import { componentOf, type Draft, type PluginReader, positionOf } from "../components/reader.ts";
import { unpack } from "../entries/json-entries.ts";
import { safeId } from "../names.ts";
import { consentRemedy, isTrusted } from "../trust/consent.ts";
import { dialectFormats, dialectId, formatOfEvent } from "./dialects.ts";
import { launchOf } from "./launch.ts";

/** What each type of handler cannot do without. */
const needs = { command: "command", http: "url", prompt: "prompt", agent: "prompt", mcp_tool: "tool" } as const;

/** The plugin's hooks, and those in the frontmatter of its `prompts`. Without trust, all are held back. */
export function readHooks(
  plugin: PluginReader,
  options: ReadonlyMap<string, Option>,
  prompts: readonly Prompt[],
): Hook[] {
  const drafts = [
    ...plugin.read("hooks").map((draft) => ({ draft, skill: undefined })),
    ...prompts.flatMap((prompt) => frontmatterHooks(prompt, plugin).map((draft) => ({ draft, skill: prompt.id }))),
  ];
  const runnable = drafts.flatMap(({ draft, skill }) => {
    const speaker = speakerOf(draft, plugin);
    return speaker ? { draft, skill, speaker } : [];
  });
  const [first] = runnable;
  const mayRun = first !== undefined && isTrusted("hooks", plugin);
  if (first && !mayRun) {
    plugin.report({
      rule: "hooks/untrusted",
      severity: "warning",
      ...positionOf(first.draft),
      message: "Its hooks run programs by themselves, so they are held back until you trust them.",
      remedy: consentRemedy(`set \`plugins.${plugin.name}.hooks.trusted\` to true`, plugin),
      cost: "held",
    });
  }
  return runnable.map(({ draft, skill, speaker }, index) => {
    const launch = launchOf(draft, speaker, plugin, options);
    return compact<Hook>({
      ...componentOf(safeId(`${plugin.name}:${draft.fields.event}:${index + 1}`), draft),
      ...draft.fields,
      handler: draft.fields.handler ?? "command",
      dialect: dialectId(speaker),
      skill,
      ...(mayRun && launch ? { launch } : { held: true }),
    });
  });
}

function frontmatterHooks({ hooks, file, line, trace }: Prompt, plugin: PluginReader): Draft<HookFields>[] {
  const reading = Object.keys(hooks ?? {}).length > 0 && plugin.readingFor("skills");
  const format = reading ? dialectFormats(reading.format).find(({ tables }) => tables.hooks) : undefined;
  const table = format?.tables.hooks;
  if (!format || !table) return [];
  const start = trace.find(({ target }) => target === "hooks")?.line ?? line;
  const scope = { ...plugin.scopeFor("hooks", format), noun: "hook" };
  return unpack({ file, value: { hooks }, line: () => start }, table, scope).entries.flatMap((entry) => {
    const mapped = interpret<HookFields>(table, entry, scope);
    return mapped ? { ...mapped, format } : [];
  });
}

/** The format in whose dialect the hook runs, or nothing once the user knows why it cannot. */
function speakerOf(draft: Draft<HookFields>, plugin: PluginReader): Format | undefined {
  const { event, handler = "command", matcher } = draft.fields;
  const speaker = formatOfEvent(event, draft.format);
  const unsupported = own(speaker?.dialect?.events, event)?.unsupported;
  if (!speaker || unsupported) {
    const known = dialectFormats(draft.format).flatMap(({ dialect }) => Object.keys(dialect?.events ?? {}));
    const near = known.find((name) => name.toLowerCase() === event.toLowerCase());
    plugin.report({
      rule: speaker ? "hooks/unsupported-event" : "hooks/unknown-event",
      severity: "warning",
      ...positionOf(draft),
      message: `Its ${event} hooks do not run. ${unsupported ?? "Its format has no such event."}`,
      remedy:
        near && !speaker
          ? `Spell it ${near}.`
          : "If you need them, use the plugin in the tool that it was written for.",
      cost: "lost",
    });
    return undefined;
  }
  if (!draft.fields[needs[handler]]) {
    const message = `This ${handler} hook has no \`${needs[handler]}\`, so it is refused.`;
    return plugin.refuse("hooks/incomplete", positionOf(draft), message, `Give it a \`${needs[handler]}\`.`);
  }
  try {
    if (own(speaker.dialect?.events, event)?.matches) compileMatcher(matcher, speaker.dialect?.matcher);
    return speaker;
  } catch (error) {
    const flaw = error instanceof UnboundedRegex ? error.message : "is not a valid regular expression";
    const message = `\`matcher\` ${flaw}, so the hook is refused.`;
    return plugin.refuse("hooks/matcher", positionOf(draft, "matcher"), message, "Correct `matcher`.");
  }
}
