// An OpenCode plugin that runs the built adapter, or the control in its place, and reads the server's gauges.
import { heapStats } from "bun:jsc";
import { getEventListeners } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import control from "./control.js";

// OpenCode evaluates this file for each directory. They share one adapter module, as they do an installed package.
const key = Symbol.for("soak");
globalThis[key] ??= {
  subject: process.env.SOAK_SUBJECT ? import(process.env.SOAK_SUBJECT).then((module) => module.default) : control,
  subscriptions: 0,
  registrations: 0,
  signals: new Set(),
};
const shared = globalThis[key];

async function setup(ctx) {
  if (ctx.options.isGauge) {
    await ctx.command.transform((editor) =>
      editor.add({ name: "gauges", execute: async ({ prompt }) => writeFileSync(prompt.text, await readGauges()) }),
    );
    return;
  }
  let registrations = 0;
  const count = () => {
    registrations++;
    shared.registrations++;
  };
  const close = await (await shared.subject).setup(counting(ctx, count));
  return async () => {
    await close?.();
    shared.registrations -= registrations;
  };
}

/** The real context, with a count kept of what is registered and subscribed through it. */
function counting(ctx, onRegister) {
  const counted = { ...ctx, event: { ...ctx.event, subscribe: (request) => subscribe(ctx, request) } };
  for (const [name, domain] of Object.entries(ctx)) {
    for (const method of ["hook", "transform"].filter((each) => domain?.[each])) {
      const register = (...args) => {
        onRegister();
        return domain[method](...args);
      };
      counted[name] = { ...counted[name], [method]: register };
    }
  }
  return counted;
}

async function* subscribe(ctx, request) {
  shared.subscriptions++;
  shared.signals.add(request.signal);
  try {
    yield* ctx.event.subscribe(request);
  } finally {
    shared.subscriptions--;
    if (request.signal.aborted) shared.signals.delete(request.signal);
  }
}

async function readGauges() {
  // What a finalizer releases goes in the next collection.
  for (let pass = 0; pass < 3; pass++) {
    await sleep(20);
    Bun.gc(true);
  }
  const { heapSize, objectCount } = heapStats();
  const listeners = [
    ...process.eventNames().flatMap((name) => process.listeners(name)),
    ...[...shared.signals].flatMap((signal) => getEventListeners(signal, "abort")),
  ];
  return JSON.stringify({
    "heap kB": Math.round(heapSize / 1000),
    objects: objectCount,
    "open files": countOpenFiles(),
    listeners: listeners.length,
    subscriptions: shared.subscriptions,
    registrations: shared.registrations,
  });
}

/** Idle connections to the client and the models come and go by the dozen. Only Linux tells them from a child's pipes. */
function countOpenFiles() {
  const rows = existsSync("/proc/net/tcp") ? readFileSync("/proc/net/tcp", "utf8").split("\n") : [];
  const connections = new Set(rows.map((row) => Number(row.trim().split(/\s+/)[9])));
  const files = readdirSync("/dev/fd").flatMap((fd) => statSync(`/dev/fd/${fd}`, { throwIfNoEntry: false }) ?? []);
  return files.filter((file) => !(file.isSocket() && connections.has(file.ino))).length;
}

export default { id: "soak-probe", setup };
