import type { Reference } from "../../engine/placeholders.ts";
import { mapValues, own } from "../../engine/values.ts";
import type { Diagnostic, Server, ServerFields } from "../../generated/catalog.ts";
import { type Option, optionVariables } from "../components/options.ts";
import { type Draft, type PluginReader, positionOf } from "../components/reader.ts";
import { expandFields, placeOf } from "../components/variables.ts";
import { consentRemedy, maySend } from "../trust/consent.ts";
import { recipientOf } from "../trust/recipient.ts";

const localTargets = new Set(["command", "args", "env", "envFile", "cwd"]);

/** Stands for an unset variable in `env` until its pair is removed. No real variable can hold a NUL. */
const unset = "\0unset\0";

/** A server's fields with every variable filled in; "held" while one waits for the user; nothing if it is refused. */
export function expandServer(
  draft: Draft<ServerFields>,
  isLocal: boolean,
  plugin: PluginReader,
  options: ReadonlyMap<string, Option>,
): (ServerFields & Pick<Server, "secrets">) | "held" | undefined {
  const values = new ServerValues(draft, isLocal, plugin, options);
  // The other transport's fields are never used, so nothing in them may hold the server back.
  const expansions = Object.fromEntries(
    Object.entries(draft.expansions).filter(([target]) => localTargets.has(target) === isLocal),
  );
  const fields = expandFields({ ...draft, expansions }, (references, target) => values.resolve(references, target));

  const setPairs = Object.entries(fields.env ?? {}).filter(([, value]) => !value.includes(unset));
  if (isLocal) fields.env = { ...values.optionEnvironment(), ...Object.fromEntries(setPairs) };
  else fields.headers = { ...fields.headers, ...values.credentialHeaders() };

  const diagnostics = [...values.diagnostics.values()];
  for (const diagnostic of diagnostics) plugin.report(diagnostic);
  if (diagnostics.some(({ cost }) => cost === "lost")) return undefined;
  if (diagnostics.some(({ cost }) => cost === "held")) return "held";
  return values.secrets.size > 0 ? { ...fields, secrets: [...values.secrets] } : fields;
}

/** Looks values up for one server, and notes each that is missing or lacks the user's consent. */
class ServerValues {
  /** By message, so that a variable used twice is reported once. */
  readonly diagnostics = new Map<string, Diagnostic>();
  readonly secrets = new Set<string>();

  constructor(
    private readonly draft: Draft<ServerFields>,
    private readonly isLocal: boolean,
    private readonly plugin: PluginReader,
    private readonly options: ReadonlyMap<string, Option>,
  ) {}

  resolve(references: readonly Reference[], target: string): string {
    const place = references.map(({ kind }) => placeOf(kind, this.plugin)).find((value) => value !== undefined);
    if (place !== undefined) return place;

    const asOption = references.find(({ kind }) => kind === "option");
    const asVariable = references.find(({ kind }) => kind === "environment");
    const option = asOption && this.options.get(asOption.name);
    if (option?.value !== undefined) return this.give(option.value, option.isSecret);
    // A declared option that the user has not configured can still come from the variable of its name.
    const isVariable = asVariable && (this.draft.fields.optionVariables || this.lookUp(asVariable.name) !== undefined);
    if (asVariable && (!option || (!option.isConfigured && isVariable))) {
      return this.give(this.variable(asVariable, target), option?.isSecret);
    }
    if (!option) {
      const message = `This server uses the option ${asOption?.name}, which the plugin does not declare, so it is refused.`;
      return this.note(target, {
        rule: "options/undeclared",
        severity: "error",
        message,
        remedy: "Declare it in the manifest.",
        cost: "lost",
      });
    }
    if (!option.problem || (!option.isConfigured && asOption.fallback !== undefined)) return asOption.fallback ?? "";
    const { message, remedy } = option.problem;
    return this.hold(target, "options/missing", `${message}, so what uses it is held back.`, remedy);
  }

  optionEnvironment(): Record<string, string> {
    if (!this.draft.fields.optionVariables) return {};
    for (const [name, { problem, isSecret, value = this.lookUp(name) }] of this.options) {
      if (problem)
        this.hold("env", "options/missing", `${problem.message}, so what uses it is held back.`, problem.remedy);
      if (value) this.give(value, isSecret);
    }
    return optionVariables("*", this.options);
  }

  credentialHeaders(): Record<string, string> {
    const { headerVariables = {}, bearerVariable } = this.draft.fields;
    const named = (name: string, target: string): string => this.variable({ kind: "environment", name }, target);
    const headers = mapValues(headerVariables, (name) => named(name, "headerVariables"));
    return bearerVariable
      ? { ...headers, Authorization: `Bearer ${named(bearerVariable, "bearerVariable")}` }
      : headers;
  }

  private variable({ name, fallback }: Reference, target: string): string {
    // An empty token is no token.
    const value = target === "bearerVariable" ? this.lookUp(name) || undefined : this.lookUp(name);
    const host = this.isLocal ? undefined : this.destination(target);
    const needsConsent = host !== undefined && !maySend(name, host, this.plugin);
    const allow = (): string =>
      consentRemedy(`add "${name}" to \`plugins.${this.plugin.name}.mcp.allowEnv\``, this.plugin);

    if (value !== undefined) {
      if (!needsConsent) return this.give(value, !this.isLocal);
      const message = `This server would send the value of ${name} to ${host}, so it is held back.`;
      return this.hold(target, "mcp/env-consent", message, allow());
    }
    if (fallback !== undefined) return fallback;
    const remedy = `Set ${name} before you start OpenCode.${needsConsent ? ` Its value would go to ${host}. ${allow()}` : ""}`;
    if (target !== "env")
      return this.hold(target, "mcp/env-unset", `${name} is not set, so this server is held back.`, remedy);
    this.note(target, {
      rule: "mcp/env-left-out",
      severity: "warning",
      message: `${name} is not set, so this server starts without it.`,
      remedy,
    });
    return unset;
  }

  private give(value: string, isSecret = false): string {
    if (isSecret) this.secrets.add(value);
    return value;
  }

  private lookUp(name: string): string | undefined {
    return own(this.plugin.loading.env, name);
  }

  private destination(target: string): string {
    const { url, oauth } = expandFields(this.draft, (references) => this.publicValue(references));
    if (!target.startsWith("oauth")) return recipientOf(url);
    const metadata = oauth?.auth_server_metadata_url;
    return `${recipientOf(url)} and ${metadata ? `the OAuth server named by ${recipientOf(metadata)}` : "its OAuth server"}`;
  }

  /** What a placeholder becomes, unless that is a secret or comes from the environment. */
  private publicValue(references: readonly Reference[]): string | undefined {
    const option = references.map(({ kind, name }) => kind === "option" && this.options.get(name)).find(Boolean);
    if (option && option.value !== undefined) return option.isSecret ? undefined : option.value;
    const isSet = references.some(({ kind, name }) => kind === "environment" && this.lookUp(name) !== undefined);
    return isSet ? undefined : references[0]?.fallback;
  }

  private hold(target: string, rule: string, message: string, remedy: string): string {
    return this.note(target, { rule, severity: "warning", message, remedy, cost: "held" });
  }

  private note(target: string, diagnostic: Diagnostic): string {
    this.diagnostics.set(diagnostic.message, { ...diagnostic, ...positionOf(this.draft, target) });
    return "";
  }
}
