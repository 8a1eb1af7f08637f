import { existsSync } from "node:fs";
import type { Plugin } from "../../generated/catalog.ts";
import type { Consent } from "../../generated/consent.ts";
import { canonical } from "../files/containment.ts";
import { type Contents, readContents, refreshed } from "./contents.ts";
import { type Stamp, stampOf, stillHolds } from "./stamp.ts";
import { consentFile, readConsent } from "./store.ts";

export type RunKind = "hooks" | "monitors";
export type Ending = "removed" | "changed" | "revoked";

/** Tells whether the consent under which a plugin's hooks or monitors were loaded has ended since. */
export class ConsentWatch {
  private readonly record: Derived<Consent | undefined> | undefined;
  private readonly reloaded: Derived<Plugin | undefined> | undefined;
  private readonly isBySettings: boolean;
  private contents?: Contents;

  /** `sources` are the files outside the plugin that have a say in it, and `reload` reads it afresh when one changes. */
  constructor(
    private readonly plugin: Plugin,
    kind: RunKind,
    store: string | undefined,
    sources: readonly string[],
    reload: () => Plugin | undefined,
  ) {
    const needs = plugin.trust?.needs.filter((need) => need.kind === kind) ?? [];
    this.isBySettings = needs.some(({ grantedBy }) => grantedBy === "settings");
    const file = store && consentFile(store, plugin);
    const covering = (consent: Consent | undefined): Consent | undefined =>
      needs.every(({ digest }) => consent?.granted.includes(digest)) ? consent : undefined;
    this.record = file ? new Derived([file], () => covering(readConsent(file))) : undefined;
    this.reloaded = sources.length > 0 ? new Derived(sources, reload) : undefined;
  }

  /** What cannot be checked counts as changed. */
  ending(): Ending | undefined {
    try {
      return this.check();
    } catch {
      return "changed";
    }
  }

  private check(): Ending | undefined {
    const { root, trust } = this.plugin;
    if (!existsSync(root)) return "removed";
    const current = this.reloaded ? this.reloaded.value() : this.plugin;
    if (current?.root !== root || current.status === "disabled") return "removed";
    if (this.isBySettings) return undefined;

    const consent = this.record?.value();
    if (!consent) return "revoked";
    // New consent to new contents does not cover what was loaded from the old.
    if (consent.contents !== trust?.contents || current.trust?.entry?.digest !== trust.entry?.digest) return "changed";
    this.contents = this.contents ? refreshed(this.contents) : readContents(root, consent.dependencies);
    return this.contents.digest === consent.contents ? undefined : "changed";
  }
}

/** A value that is computed again whenever one of its files may have changed. */
class Derived<Value> {
  private last?: { readonly stamps: readonly Stamp[]; readonly value: Value };

  constructor(
    private readonly files: readonly string[],
    private readonly compute: () => Value,
  ) {}

  value(): Value {
    if (!this.last?.stamps.every(stillHolds)) {
      // A link stays as it is when what it leads to is edited.
      const paths = new Set(this.files.flatMap((file) => [file, canonical(file)]));
      this.last = { stamps: [...paths].map(stampOf), value: this.compute() };
    }
    return this.last.value;
  }
}
