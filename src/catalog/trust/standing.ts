import { messageOf } from "../../engine/errors.ts";
import { compact } from "../../engine/values.ts";
import type { Need, Trust } from "../../generated/catalog.ts";
import type { Consent } from "../../generated/consent.ts";
import type { Loading } from "../loading.ts";
import { DamagedFile } from "../packages/stored.ts";
import type { Identity } from "../plugins/identity.ts";
import type { Reading } from "../plugins/reading.ts";
import { readContents } from "./contents.ts";
import { digestOfValue } from "./needs.ts";
import { consentFile, readConsent } from "./store.ts";

interface Stored {
  /** Present only if it is for the plugin as it is now. */
  readonly consent?: Consent;
  readonly hasLapsed?: boolean;
  readonly fault?: unknown;
}

/** One plugin's stored consent during a load, and all that it has been asked for. Nothing is read until then. */
export class Standing {
  private readonly needs = new Map<string, Need>();
  private readonly withheld = new Set<Need["kind"]>();
  private readonly reliedOn = new Set<Need["kind"]>();
  private found?: Stored;

  constructor(
    private readonly identity: Identity,
    private readonly companion: Reading | undefined,
    private readonly loading: Loading,
  ) {}

  get hasLapsed(): boolean {
    return this.stored.hasLapsed ?? false;
  }

  /** Answers before the kind's entries are known. `withholdUnshown` takes back a yes that they do not bear out. */
  allowsKind(kind: Need["kind"]): boolean {
    if (!this.stored.consent || this.withheld.has(kind)) return false;
    this.reliedOn.add(kind);
    return true;
  }

  ask(need: Need, isInSettings: boolean): boolean {
    const isStored = !isInSettings && this.stored.consent?.granted.includes(need.digest);
    const grantedBy = isInSettings ? "settings" : isStored ? "stored" : undefined;
    this.needs.set(need.digest, compact({ ...need, grantedBy }));
    return grantedBy !== undefined;
  }

  /** Whether a kind was let through with an entry that the user never saw, as when settings pick another format. */
  withholdUnshown(): boolean {
    const unshown = [...this.needs.values()].filter(({ kind, grantedBy }) => !grantedBy && this.reliedOn.has(kind));
    for (const { kind } of unshown) this.withheld.add(kind);
    return unshown.length > 0;
  }

  /** Sums up, and reports a record that could not be used. */
  conclude(): Trust | undefined {
    if (this.needs.size === 0) return undefined;
    const { consent, hasLapsed, fault } = this.found ?? {};
    if (fault) this.reportFault(fault);
    return compact({
      needs: [...this.needs.values()],
      entry: this.entry(),
      contents: consent?.contents,
      lapsed: hasLapsed,
    });
  }

  private get stored(): Stored {
    try {
      this.found ??= this.find();
    } catch (fault) {
      this.found = { fault };
    }
    return this.found;
  }

  private find(): Stored {
    const { consentStore } = this.loading;
    const { name, candidate } = this.identity;
    const root = candidate.folder.path;
    const consent = consentStore === undefined ? undefined : readConsent(consentFile(consentStore, { root, name }));
    if (!consent) return {};
    const isSame =
      consent.entry === this.entry()?.digest && consent.contents === readContents(root, consent.dependencies).digest;
    return isSame ? { consent } : { hasLapsed: true };
  }

  private entry(): Trust["entry"] {
    const { candidate, owner } = this.identity;
    const { listing } = candidate;
    if (!listing || ![owner, this.companion].some((reading) => reading?.listed?.fields.declares)) return undefined;
    return { file: listing.entry.file, digest: digestOfValue(listing.entry.value) };
  }

  private reportFault(fault: unknown): void {
    const { candidate, findings } = this.identity;
    const { file, line, reason, remedy } =
      fault instanceof DamagedFile
        ? fault
        : {
            file: candidate.folder.path,
            line: undefined,
            reason: `It cannot be checked: ${messageOf(fault)}.`,
            remedy: "Make the plugin's files readable, and remove what it does not need.",
          };
    const message = `Your stored consent is not used. ${reason}`;
    findings.diagnostics.push({ rule: "trust/unusable", severity: "warning", file, line, message, remedy });
  }
}
