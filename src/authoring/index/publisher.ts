import type { Candidate } from "../../catalog/discovery/candidate.ts";
import { readJson } from "../../catalog/files/read.ts";
import type { Findings } from "../../engine/entry.ts";
import { compact, isRecord } from "../../engine/values.ts";
import { freeName } from "../names.ts";

interface Person {
  readonly name?: string;
  readonly email?: string;
  readonly url?: string;
}

/** The facts of a marketplace's header. */
export interface Publisher {
  readonly name: string;
  readonly description?: string;
  readonly owner: Person;
}

/** Who publishes a repository, by its package.json or else its folder. `settledName` is one that is already in use. */
export function publisherOf({ folder, folderName }: Candidate, settledName: unknown, findings: Findings): Publisher {
  const item = folder.find("package.json");
  const value = item && readJson(folder, item, findings)?.value;
  const { name, description, author } = isRecord(value) ? value : {};
  const scope = /^@([^/]+)\//.exec(textOf(name) ?? "")?.[1];
  const person = personOf(author);
  return {
    name: freeName(textOf(settledName) ?? textOf(name) ?? folderName, "marketplace"),
    description: textOf(description),
    owner: compact({ ...person, name: person.name ?? scope ?? textOf(name) ?? folderName }),
  };
}

/** An object, or text such as `Name <email> (url)`. */
function personOf(author: unknown): Person {
  const text = textOf(author) ?? "";
  const { name, email, url } = isRecord(author)
    ? author
    : { name: /^[^<(]*/.exec(text)?.[0], email: /<([^<>]*)>/.exec(text)?.[1], url: /\(([^()]*)\)/.exec(text)?.[1] };
  return { name: textOf(name), email: textOf(email), url: textOf(url) };
}

function textOf(value: unknown): string | undefined {
  return (typeof value === "string" && value.trim()) || undefined;
}
