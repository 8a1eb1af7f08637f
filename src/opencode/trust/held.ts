import type { Component } from "../../generated/catalog.ts";
import type { Adapter } from "../adapter.ts";
import type { Owned } from "../findings.ts";

/** What the scan said about holding a style or monitor back, for the user alone. */
export function whyHeld(kind: "styles" | "monitors", { plugin }: Owned<Component>, { inventory }: Adapter): string {
  const found = inventory.catalog.diagnostics.find(
    ({ rule, cost, plugin: name }) => name === plugin.name && cost && rule.startsWith(`${kind}/`),
  );
  return [found?.message, found?.remedy].filter(Boolean).join(" ");
}
