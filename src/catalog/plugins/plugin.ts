import { compact } from "../../engine/values.ts";
import type { Components, Diagnostic, Plugin, Status } from "../../generated/catalog.ts";
import { noComponents } from "../components/index.ts";
import { PluginReader } from "../components/reader.ts";
import { readRestrictions } from "../components/restrictions.ts";
import { guarded, type Loading } from "../loading.ts";
import { dataDirectoryFor } from "../names.ts";
import { settingsFor } from "../settings.ts";
import { readWithConsent } from "../trust/read.ts";
import { companionOf, type Identity } from "./identity.ts";

/** Reads one plugin. `serverNames` holds the MCP names that earlier plugins took, and gains this one's. */
export function loadPlugin(identity: Identity, loading: Loading, serverNames: Map<string, string>): Plugin {
  const { name, candidate, owner, findings } = identity;
  const root = candidate.folder.path;
  const settings = settingsFor(name, loading.settings);
  const { version, description, keywords } = { ...owner.listed?.fields, ...owner.manifest?.fields };
  const dataDirectory = dataDirectoryFor(loading.dataRoot, name, candidate.lastingPath ?? root);
  const facts = {
    name,
    format: owner.format.name,
    version,
    description,
    keywords,
    root,
    origin: candidate.origin,
    installedIn: candidate.installation?.format,
    dataDirectory,
  };
  const finish = (status: Status, components: Components = noComponents(), companion?: string): Plugin =>
    compact({ ...facts, companion, status, components });

  const chosen = settings.enabled ?? candidate.installation?.isOn;
  const isEnabled = chosen ?? owner.listed?.fields.enabled ?? owner.manifest?.fields.enabled ?? true;
  if (candidate.isDisabled || !isEnabled) {
    // Whatever else is wrong with it costs the user nothing.
    findings.diagnostics.length = 0;
    if (!candidate.isDisabled && settings.enabled === undefined) findings.diagnostics.push(offByDefault(identity));
    return finish("disabled");
  }
  if (owner.isBroken) return finish("rejected");

  const loaded = guarded(root, findings, () => {
    const companion = companionOf(identity, loading);
    const reader = new PluginReader(identity, companion, settings, dataDirectory, loading);
    const restrictions = readRestrictions(reader);
    if (!restrictions) return undefined;
    const { components, trust } = readWithConsent(reader, serverNames);
    const status = statusOf(findings.diagnostics);
    return compact({ ...finish(status, { ...components, restrictions }, companion?.format.name), trust });
  });
  return loaded ?? finish("rejected");
}

export function isEmpty({ components }: Plugin): boolean {
  return Object.values(components).every((list) => list.length === 0);
}

function statusOf(diagnostics: readonly Diagnostic[]): Status {
  if (diagnostics.some(({ cost }) => cost === "lost")) return "partial";
  return diagnostics.some(({ cost }) => cost === "held") ? "needs-setup" : "ready";
}

function offByDefault({ name, candidate }: Identity): Diagnostic {
  return {
    rule: "manifest/off-by-default",
    severity: "info",
    file: candidate.folder.path,
    message: "Its author ships it switched off.",
    remedy: `Set \`plugins.${name}.enabled\` to true.`,
  };
}
