import { own } from "../../engine/values.ts";
import type { Diagnostic, Plugin, Style } from "../../generated/catalog.ts";
import type { Settings } from "../../generated/settings.ts";
import type { Loading } from "../loading.ts";
import { settingsFor } from "../settings.ts";
import { siblingId } from "./ids.ts";

/** A `styles.selected` in the settings. */
interface Selection {
  readonly setting: string;
  readonly id: string;
  readonly plugin?: string;
}

type Warn = (diagnostic: Omit<Diagnostic, "severity">) => void;

/** Marks the style that sessions start with: the first forced one, else a plugin's selection, else the global one. */
export function chooseStyle(plugins: readonly Plugin[], loading: Loading, unread: ReadonlySet<string>): void {
  const { settings, findings } = loading;
  const warn: Warn = (diagnostic) => findings.diagnostics.push({ ...diagnostic, severity: "warning" });
  const isOff = (name: string): boolean =>
    unread.has(name) || settingsFor(name, settings).components?.styles?.enabled === false;

  const selections = selectionsIn(plugins, settings).filter(
    ({ id, plugin }) => !isOff(plugin ?? id.replace(/:.*/s, "")),
  );
  const selected = firstSelected(selections, plugins, warn);
  const forced = firstForced(plugins, warn);
  if (forced) forced.chosenBy = "plugin";
  else if (selected) selected.chosenBy = "settings";
}

function selectionsIn(plugins: readonly Plugin[], settings: Settings): Selection[] {
  const setting = "components.styles.selected";
  const ofPlugins = plugins.flatMap(({ name, status, components }) => {
    const written = own(settings.plugins, name)?.components?.styles?.selected;
    if (written === undefined || status === "disabled" || status === "rejected") return [];
    const id = siblingId(written, name, new Set(components.styles.map((style) => style.id)));
    return { setting: `plugins.${name}.${setting}`, id, plugin: name };
  });
  const id = settings.components?.styles?.selected;
  return id === undefined ? ofPlugins : [...ofPlugins, { setting, id }];
}

function firstSelected(selections: readonly Selection[], plugins: readonly Plugin[], warn: Warn): Style | undefined {
  const styles = plugins.flatMap(({ components }) => components.styles);
  let first: Style | undefined;
  for (const { setting, id, plugin } of selections) {
    const style = styles.find((candidate) => candidate.id === id);
    if (!style || style.held) {
      const message = `\`${setting}\` selects ${id}, which ${style ? "is held back" : "no loaded plugin has"}.`;
      warn({ rule: "styles/unavailable", plugin, message, remedy: "Run /agent-plugins-style to list the styles." });
    } else if (first && first !== style && plugin !== undefined) {
      const message = `\`${setting}\` has no effect, since an earlier plugin's settings select ${first.id}.`;
      warn({ rule: "styles/outranked", plugin, message, remedy: "Keep one of the two settings." });
    } else first ??= style;
  }
  return first;
}

function firstForced(plugins: readonly Plugin[], warn: Warn): Style | undefined {
  const [first, ...rest] = plugins.flatMap(({ name, components }) =>
    components.styles.filter(({ forced, held }) => forced && !held).map((style) => ({ style, plugin: name })),
  );
  if (!first) return undefined;
  const message = `This forced style is not used, since ${first.style.id} is forced first.`;
  const remedy = `To use a later plugin's, set \`plugins.${first.plugin}.components.styles.enabled\` to false.`;
  for (const { style, plugin } of rest) {
    warn({ rule: "styles/outranked", plugin, file: style.file, line: style.line, message, remedy });
  }
  return first.style;
}
