import type { Scope } from "../../catalog/packages/scope.ts";
import type { Job } from "../../manager/caller.ts";
import type { PublicPin } from "../../manager/entries.ts";
import { describeOrigin } from "../../manager/store/origins.ts";

/** The keys that open every scoped command's JSON. */
export function scopeData({ kind, enabled, lockfile }: Scope): object {
  return { scope: kind, directory: enabled, lockfile };
}

/** `1.2.0 (3f9c2ab)`, or as much of it as is known. */
export function release({ version, commit }: PublicPin): string {
  const short = commit?.slice(0, 7);
  return version && short ? `${version} (${short})` : (version ?? short ?? "");
}

export function titled(item: PublicPin & { readonly name: string }): string {
  return `${item.name} ${release(item)}`.trimEnd();
}

export function sourceOf({ source, ...rest }: PublicPin): string {
  return source === undefined ? "" : describeOrigin({ source, ...rest });
}

export function reloadHint({ rescans }: Job): string {
  return rescans ? "" : "A running OpenCode takes this up when you run /agent-plugins.";
}
