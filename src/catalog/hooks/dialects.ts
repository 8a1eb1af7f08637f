import type { Format } from "../../engine/mapping.ts";
import { own } from "../../engine/values.ts";
import { formats } from "../../generated/formats.ts";

/** A format, then the one that it borrows hooks from. */
export function dialectFormats(format: Format): Format[] {
  return [format, ...formats.filter(({ name }) => name === format.dialect?.borrows).slice(0, 1)];
}

export function formatOfEvent(event: string, format: Format): Format | undefined {
  return dialectFormats(format).find(({ dialect }) => own(dialect?.events, event));
}

export function dialectId({ name, version }: Format): string {
  return `${name}/${version}`;
}
