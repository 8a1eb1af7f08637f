import { readComponents } from "../../catalog/components/index.ts";
import { readRestrictions } from "../../catalog/components/restrictions.ts";
import type { Candidate } from "../../catalog/discovery/candidate.ts";
import type { Loading } from "../../catalog/loading.ts";
import { companionOf, type Identity } from "../../catalog/plugins/identity.ts";
import { kinds } from "../../engine/mapping.ts";
import type { Diagnostic } from "../../generated/catalog.ts";
import type { Kind } from "../../generated/mapping.ts";
import { portable } from "../formats.ts";
import { readerOf } from "../workspace.ts";

/** What one host makes of a plugin. */
export interface View {
  readonly host: string;
  /** The manifest that it goes by. */
  readonly manifest?: string;
  readonly isRefused: boolean;
  /** The plugin has a manifest for this host, so what goes wrong there is a problem. */
  readonly isIntended: boolean;
  /** The kinds that it finds. */
  readonly found: readonly Kind[];
  readonly diagnostics: readonly Diagnostic[];
  /** The files that it reads. */
  readonly files: readonly string[];
}

export interface Verdict {
  readonly host: string;
  readonly loads: "yes" | "partly" | "no";
  readonly manifest?: string;
  /** Why not all of it loads, or what differs. */
  readonly reasons: readonly Pick<Diagnostic, "message" | "remedy" | "file" | "line">[];
}

/** What depends on a user's settings, environment or other plugins says nothing about this one. */
const aboutUsers = new Set(["mcp/env-left-out", "mcp/env-file-missing", "models/alias", "monitors/platform"]);

export function openCodeView(identity: Identity, loading: Loading): View {
  const { owner, findings } = identity;
  const reader = readerOf(identity, loading, companionOf(identity, loading));
  const restrictions = owner.isBroken ? undefined : readRestrictions(reader);
  // An app is no kind of component here: it becomes a server once its user gives an endpoint.
  const components = restrictions
    ? { ...readComponents(reader, new Map()), restrictions, apps: reader.alreadyRead("apps") }
    : {};
  const manifest = manifestPath(identity.candidate, owner.format.name);
  // A client must carry on past these, but the manifest does not conform.
  const isNonconforming = ({ file, severity }: Diagnostic): boolean =>
    owner.format.name === portable().format.name && file === manifest && severity === "warning";
  return {
    host: "OpenCode",
    manifest,
    isRefused: !restrictions,
    isIntended: true,
    found: Object.entries<readonly unknown[]>(components).flatMap(([kind, { length }]) =>
      length ? (kind as Kind) : [],
    ),
    diagnostics: findings.diagnostics
      .filter(({ rule, cost, severity }) => severity !== "info" && cost !== "held" && !aboutUsers.has(rule))
      .map((diagnostic) => (isNonconforming(diagnostic) ? { ...diagnostic, severity: "error" } : diagnostic)),
    files: findings.trace.map(({ file }) => file),
  };
}

/** `shipped` is the kinds that any host finds. `advice` says how to give this host a manifest. */
export function verdictOf(view: View, shipped: ReadonlySet<Kind>, advice?: string): Verdict {
  const { host, manifest, isRefused, isIntended, found, diagnostics } = view;
  const losses = diagnostics.filter(({ cost }) => cost === "lost");
  const told = (isIntended ? losses : diagnostics).map(({ message, remedy, file, line }) => ({
    message,
    remedy,
    file,
    line,
  }));
  const missing = isRefused ? [] : [...shipped].filter((kind) => !found.includes(kind));
  const nouns = missing.map((kind) => `${kinds[kind].noun}s`).join(", ");
  const reasons = [
    ...(nouns ? [{ message: `It does not load the plugin's ${nouns}.`, remedy: isIntended ? undefined : advice }] : []),
    ...told,
  ];
  const isWhole = losses.length + missing.length === 0;
  return {
    host,
    loads: isRefused || (!isWhole && found.length === 0) ? "no" : isWhole ? "yes" : "partly",
    manifest,
    reasons,
  };
}

function manifestPath({ manifests }: Candidate, name: string): string | undefined {
  return manifests.find(({ format }) => format.name === name)?.item.path;
}
