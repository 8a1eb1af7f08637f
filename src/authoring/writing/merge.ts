import { looseEntry, project } from "../../engine/projection.ts";
import { compact, isRecord, mapValues, own } from "../../engine/values.ts";
import type { Template } from "../../generated/authoring.ts";
import type { Written } from "../../generated/ledger.ts";

export type Fields = Record<string, unknown>;

export interface Merged {
  readonly value: Fields;
  /** The keys of it that are generated. */
  readonly written: Written;
}

/**
 * Lays what a template makes of `facts` over an object. A key that was `written` earlier and is no longer made goes,
 * a default gives way to the author's own text, and every other key stays.
 */
export function merge(current: unknown, template: Template, facts: unknown, written: Written = {}): Merged {
  const before = isRecord(current) ? current : {};
  const fields = project(template.fields, looseEntry(facts));
  const isUnedited = (key: string): boolean => own(before, key) === own(written, key);
  const defaults = Object.entries(project(template.defaults, looseEntry(facts))).filter(
    ([key, value]) => [undefined, value].includes(own(before, key)) || isUnedited(key),
  );
  const ours = Object.entries(written).filter(([key, mark]) => typeof mark !== "string" || isUnedited(key));
  const exact = (template.exact ?? []).map((key) => [key, true]);
  return {
    value: overlay(before, { ...fields, ...Object.fromEntries(defaults) }, Object.fromEntries([...ours, ...exact])),
    written: { ...marksOf(fields), ...Object.fromEntries(defaults.map(([key, value]) => [key, String(value)])) },
  };
}

/** The marks beneath one key. */
export function writtenAt(written: Written | undefined, key: string): Written | undefined {
  const marks = own(written, key);
  return typeof marks === "object" ? marks : undefined;
}

function overlay(current: Fields, wanted: Fields, written: Written | undefined): Fields {
  return compact(
    mapValues({ ...current, ...wanted }, (_, key) => {
      const [had, wants, marks] = [own(current, key), own(wanted, key), writtenAt(written, key)];
      if (wants !== undefined) return isRecord(had) && isRecord(wants) ? overlay(had, wants, marks) : wants;
      if (own(written, key) === undefined) return had;
      const added = isRecord(had) && marks ? overlay(had, {}, marks) : {};
      return Object.keys(added).length > 0 ? added : undefined;
    }),
  );
}

function marksOf(fields: Fields): Written {
  return mapValues(fields, (value) => (isRecord(value) ? marksOf(value) : true));
}
