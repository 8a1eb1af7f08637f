import type { Evaluation, Outline, Site } from "./syntax.ts";

interface Danger {
  /** Typed text that is inert there. */
  readonly inert: RegExp;
  readonly reason: string;
}

const dangers: Record<Evaluation["as"], Danger> = {
  code: {
    inert: /^[\d. ]*$/,
    reason: "it could run the typed arguments as a command. Only numbers can be typed for it",
  },
  expression: {
    inert: /^(?![\s\S]*[<>]\()[^$`\\[]*$/,
    reason:
      "the shell could evaluate the typed arguments as an expression. Leave out any of $ ` \\ [ <( >( when typing them",
  },
  operand: {
    inert: /^[^$`;&|<>\n]*$/,
    reason: "it gives the typed arguments to a command that it names only when run. Type them without $ ` ; & | < >",
  },
  program: {
    inert: /^[\p{L}\p{M}\p{N} _./:@,+=-]*$/u,
    reason: "it pastes the typed arguments into a program. Type only letters, digits, spaces and _./:@,+=- for it",
  },
};

const shellSyntax = /[$`;&|<>()'"\n]/;

/** Says why a script must not run with these values: it would evaluate one that is not inert. */
export function findRefusal({ evaluations, sites, forwardOnly }: Outline): string | undefined {
  for (const [as, { inert, reason }] of Object.entries(dangers)) {
    const places = evaluations.filter((evaluation) => evaluation.as === as);
    const within = sitesWithin(places, sites);
    const reach = places.reduce((most, { indirect, end }) => (indirect ? Math.max(most, end) : most), 0);
    const reached = sites.filter(({ at }) => reach > 0 && (at < reach || !forwardOnly));

    const typed = [...within, ...reached].filter(
      ({ value, quoting }) => value.origin === "typed" && quoting !== "comment",
    );
    if (typed.some(({ value }) => !inert.test(value.text))) return reason;

    const variable = within.find(({ value }) => value.origin === "variable" && shellSyntax.test(value.text));
    if (variable)
      return `it would evaluate ${JSON.stringify(variable.value.text)} as code. Use a path or value without quotes or shell operators`;
  }
  return undefined;
}

function sitesWithin(places: readonly Evaluation[], sites: readonly Site[]): Site[] {
  const ordered = places.toSorted((a, b) => a.start - b.start);
  let next = 0;
  let end = 0;
  return sites.filter(({ at }) => {
    for (let place = ordered[next]; place && place.start <= at; place = ordered[++next]) end = Math.max(end, place.end);
    return at < end;
  });
}
