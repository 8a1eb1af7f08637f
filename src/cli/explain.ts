import { Tracer } from "../catalog/tracer.ts";
import type { Catalog } from "../generated/catalog.ts";
import type { Caller } from "../manager/caller.ts";
import { describeCause, groupCauses } from "../report/causes.ts";
import { explanationOf, looseFaults } from "../report/explain/explanation.ts";
import { describeExplanation } from "../report/explain/render.ts";
import { type Subject, subjectsOf } from "../report/explain/subjects.ts";
import { didYouMean } from "../report/suggest.ts";
import { paragraphs } from "../report/text.ts";
import type { Input, Outcome } from "./command.ts";
import { catalogAt } from "./inspect.ts";
import { programName } from "./program.ts";

export function explain({ operands: [typed = "", ...paths], flags }: Input, caller: Caller): Outcome {
  const tracer = new Tracer();
  const catalog = catalogAt({ operands: paths, flags }, caller, tracer);
  const subjects = subjectsOf(catalog, tracer);
  const id = typed.replace(/^\//, "").normalize();
  const found = subjects.filter((subject) => subject.id === id || subject.aliases.includes(id));
  if (found.length === 0) return unknownId(id, subjects, catalog);

  const components = found.map((subject) => explanationOf(subject, catalog));
  return {
    data: { id, components },
    render: (view) => components.map((component) => describeExplanation(component, view)).join("\n\n"),
  };
}

/** An id may be missing because its file, its plugin or the settings could not be read, so those faults are shown. */
function unknownId(id: string, subjects: readonly Subject[], catalog: Catalog): Outcome {
  const owners = catalog.plugins.filter(({ name }) => [":", "-"].some((mark) => `${id}:`.startsWith(name + mark)));
  const diagnostics = [
    ...catalog.diagnostics.filter(({ plugin, severity }) => plugin === undefined && severity === "error"),
    ...new Set(owners.flatMap(({ name }) => looseFaults(name, catalog))),
  ];
  const idle = owners.find(({ status }) => status === "disabled" || status === "rejected");
  const hint = idle ? `The plugin ${idle.name} is ${idle.status}. ` : suggestion(id, subjects);
  return {
    error: `No component has the id "${id}". ${hint}Run "${programName} inspect --verbose" for the list.`,
    data: { diagnostics },
    render: (view) => paragraphs(...groupCauses(diagnostics).map((cause) => describeCause(cause, view))),
  };
}

function suggestion(typed: string, subjects: readonly Subject[]): string {
  const ids = [...new Set(subjects.flatMap(({ id, aliases }) => [...aliases, id]))];
  const withPlugin = ids.find((id) => id.endsWith(`:${typed}`) || id.endsWith(`-${typed}`));
  return didYouMean(withPlugin ?? typed, withPlugin ? [withPlugin] : ids);
}
