export interface Searchable {
  id: string;
  name: string;
  /** With the trigger text. */
  description?: string;
  body: string;
  /** Its plugin's. */
  keywords?: readonly string[];
}

export interface Field {
  /** What a word counts for here, beside one in the description. */
  readonly weight: number;
  readonly of: (skill: Searchable) => string;
}

/** Characters indexed of each field. A skill says what it is for at its start, and more text finds no more. */
const longestField = 4000;
/** Characters of a body that are searched for prose and headings. */
const longestBody = 64_000;

const fencedCode = /^[ \t]*(```|~~~).*?(?:^[ \t]*\1|$(?!.))/gms;
const heading = /^#{1,6}[ \t].*/gm;

export const fields: readonly Field[] = [
  { weight: 4, of: ({ name }) => name },
  // What the id adds to the name is the plugin's.
  { weight: 1, of: ({ id, name }) => (id.endsWith(name) ? id.slice(0, id.length - name.length) : id) },
  { weight: 1, of: ({ description = "" }) => description.slice(0, longestField) },
  { weight: 0.5, of: ({ keywords = [] }) => keywords.join(" ").slice(0, longestField) },
  { weight: 0.25, of: ({ body }) => outlineOf(body) },
];

/** The opening prose, and the headings of the rest. */
function outlineOf(body: string): string {
  const prose = body.slice(0, longestBody).replace(fencedCode, "");
  const rest = prose.slice(prose.lastIndexOf("\n", longestField) + 1);
  const headings = prose.length > longestField ? (rest.match(heading) ?? []) : [];
  return `${prose.slice(0, longestField)}\n${headings.join("\n").slice(0, longestField)}`;
}
