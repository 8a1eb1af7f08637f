import type { OpenCodeEvent } from "@opencode/client";
import type { Plugin } from "@opencode/plugin";
import type { SessionContext } from "@opencode/plugin/promise/session";
import { loadCatalog } from "../catalog/load.ts";
import { homeDirectory, projectRoot } from "../catalog/places.ts";
import type { Catalog } from "../generated/catalog.ts";
import type { View } from "../report/view.ts";
import { Findings } from "./findings.ts";
import { type Inventory, takeInventory } from "./inventory.ts";
import { Sessions } from "./sessions.ts";

type EventType = Exclude<OpenCodeEvent["type"], "server.connected">;

/** All that the adapter knows in one directory. Transforms and hooks read it afresh, so a rescan reaches them all. */
export class Adapter {
  readonly directory: string;
  /** The repository's root or, outside Git, the directory. */
  readonly project: string;
  readonly view: View;
  readonly sessions = new Sessions();
  readonly findings: Findings;
  inventory: Inventory;
  readonly beforeRescan: (() => void)[] = [];
  readonly beforeClose: (() => Promise<void>)[] = [];
  private readonly lifetime = new AbortController();

  constructor(readonly ctx: Plugin.Context) {
    this.directory = ctx.location.directory;
    this.project = projectRoot(this.directory);
    this.view = { directory: this.directory, home: homeDirectory(process.env) };
    this.findings = new Findings(this.view);
    this.inventory = this.scan();
    this.onEvent("session.deleted", ({ data }) => this.sessions.forget(data.sessionID));
  }

  get isClosed(): boolean {
    return this.lifetime.signal.aborted;
  }

  /** Aborts when OpenCode unloads the adapter. */
  get signal(): AbortSignal {
    return this.lifetime.signal;
  }

  async rescan(): Promise<void> {
    for (const prepare of this.beforeRescan) prepare();
    this.inventory = this.scan();
    const { skill, command, agent, mcp } = this.ctx;
    await Promise.all([skill, command, agent, mcp].map((domain) => domain.reload()));
  }

  async close(): Promise<void> {
    this.lifetime.abort();
    await Promise.allSettled([this.sessions.forgetAll(), ...this.beforeClose.map((close) => close())]);
  }

  /** Wraps a hook, since one that throws fails the user's turn. A hook that enforces a limit must not use this. */
  guard<Input>(task: string, hook: (input: Input) => unknown): (input: Input) => Promise<void> {
    return async (input) => {
      try {
        await hook(input);
      } catch (error) {
        if (!this.isClosed) this.findings.failed(task, error);
      }
    };
  }

  /** Work that outlasts the hook or command that starts it. */
  detach(task: string, work: () => Promise<unknown>): Promise<void> {
    return this.guard(task, work)(undefined);
  }

  /** Edits every request that carries the conversation. They share a cached prefix, so all get the same edit. */
  async onRequest(task: string, edit: (request: SessionContext) => unknown): Promise<void> {
    for (const name of ["context", "compaction", "generate"] as const) {
      await this.ctx.session.hook(name, this.guard(task, edit));
    }
  }

  /** Events come from every directory of the server. */
  onEvent<Type extends EventType>(
    type: Type,
    listener: (event: Extract<OpenCodeEvent, { type: Type }>) => unknown,
  ): void {
    const task = `follow the event ${type}`;
    const handle = this.guard(task, listener);
    void this.detach(task, async () => {
      for await (const event of this.ctx.event.subscribe<EventType>({ types: [type], signal: this.lifetime.signal })) {
        if (event.type === type) await handle(event as Extract<OpenCodeEvent, { type: Type }>);
      }
    });
  }

  private scan(): Inventory {
    let catalog: Catalog = { plugins: [], diagnostics: [], searched: [], trace: [] };
    try {
      catalog = loadCatalog({ directory: this.directory, env: process.env, options: this.ctx.options, isCached: true });
      this.findings.restart(catalog.diagnostics);
    } catch (error) {
      this.findings.restart([]);
      this.findings.failed("load plugins", error);
    }
    return takeInventory(catalog, this.ctx.app, this.findings);
  }
}

type Derivation<Value> = (adapter: Adapter) => Value;

/** Computes a value once for each scan, on first use. */
export function perScan<Value>(compute: Derivation<Value>): Derivation<Value> {
  return oncePer(({ inventory }) => inventory, compute);
}

/** Computes a value once for each directory, on first use. It outlasts a rescan. */
export function perAdapter<Value>(compute: Derivation<Value>): Derivation<Value> {
  return oncePer((adapter) => adapter, compute);
}

function oncePer<Value>(keyOf: Derivation<object>, compute: Derivation<Value>): Derivation<Value> {
  const values = new WeakMap<object, Value>();
  return (adapter) => {
    const value = values.get(keyOf(adapter)) ?? compute(adapter);
    values.set(keyOf(adapter), value);
    return value;
  };
}
