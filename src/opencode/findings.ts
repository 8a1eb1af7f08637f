import { messageOf } from "../engine/errors.ts";
import { compact } from "../engine/values.ts";
import type { Catalog, Component, Diagnostic, Plugin, Status } from "../generated/catalog.ts";
import { causeLogLine, groupCauses } from "../report/causes.ts";
import type { View } from "../report/view.ts";

/** A component, with the plugin that brought it. */
export type Owned<Item extends Component> = Item & { readonly plugin: Plugin };

type Finding = Omit<Diagnostic, "plugin" | "file" | "line">;

/** A fault that repeats in new words must not fill memory. */
const mostFindings = 2000;

/** Diagnostics that only arise inside OpenCode. Each counts once, however often the host replays a transform. */
export class Findings {
  private readonly found = new Map<string, Diagnostic>();

  constructor(private readonly view: View) {}

  /** Starts afresh after a scan, and logs what the scan found. */
  restart(scanned: readonly Diagnostic[]): void {
    this.found.clear();
    this.log(scanned);
  }

  add(finding: Finding, about?: Owned<Component>): void {
    const diagnostic = diagnose(finding, about);
    const key = JSON.stringify(diagnostic);
    if (this.found.has(key) || this.found.size >= mostFindings) return;
    this.found.set(key, diagnostic);
    this.log([diagnostic]);
  }

  failed(task: string, error: unknown, about?: Owned<Component>): void {
    const message = `Could not ${task}: ${messageOf(error)}`;
    const remedy = "Run /agent-plugins to try again. If it stays, report it to oc-agent-plugins.";
    this.add({ rule: "opencode/failed", severity: "error", message, remedy, cost: "lost" }, about);
  }

  /** Registers each item on its own, since OpenCode disables the whole adapter when a transform throws. */
  registerEach<Item extends Owned<Component>>(items: Iterable<Item>, register: (item: Item) => void): void {
    for (const item of items) {
      try {
        register(item);
      } catch (error) {
        this.failed(`register ${item.id}`, error, item);
      }
    }
  }

  /** The catalog as it stands in OpenCode: with these findings, and with `current` ones that may pass. */
  amend(catalog: Catalog, current: readonly Diagnostic[]): Catalog {
    const added = [...this.found.values(), ...current];
    const statusOf = ({ name, status }: Plugin): Status => {
      const costs = added.filter(({ plugin }) => plugin === name).map(({ cost }) => cost);
      if (status !== "ready" && status !== "needs-setup") return status;
      if (costs.includes("lost")) return "partial";
      return costs.includes("held") ? "needs-setup" : status;
    };
    return {
      ...catalog,
      plugins: catalog.plugins.map((plugin) => ({ ...plugin, status: statusOf(plugin) })),
      diagnostics: [...catalog.diagnostics, ...added],
    };
  }

  log(diagnostics: readonly Diagnostic[]): void {
    for (const cause of groupCauses(diagnostics.filter(({ severity }) => severity !== "info"))) {
      // `console.error` would add colour codes.
      process.stderr.write(`[agent-plugins] ${causeLogLine(cause, this.view)}\n`);
    }
  }
}

export function diagnose(finding: Finding, about: Owned<Component> | undefined): Diagnostic {
  return compact({ ...finding, plugin: about?.plugin.name, file: about?.file, line: about?.line });
}
