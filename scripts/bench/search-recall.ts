import { readFileSync } from "node:fs";
import MiniSearch from "minisearch";
import { type Searchable, SkillSearch } from "../../src/skills/search/index.ts";
import { survey } from "../corpus/survey.ts";

/** Model-labelled: see the README beside them. */
interface Half {
  readonly requests: readonly Request[];
  /** Prompts that call for no skill. */
  readonly ordinary: readonly string[];
}

interface Request {
  readonly text: string;
  /** Any of these ids is a right answer. */
  readonly skills: readonly string[];
  readonly kind: string;
}

type Answer = (text: string) => readonly { id: string }[];

/** How often a right skill is among five, beside plain fuzzy search, and how often skills are suggested. */
export function measureRecall(folders: readonly string[]): object {
  const skills = folders.flatMap(skillsIn);
  const ids = new Set(skills.map(({ id }) => id));
  const search = new SkillSearch(skills);
  const plain = new MiniSearch({ fields: ["name", "description"] });
  plain.addAll(skills.map((skill, position) => ({ ...skill, id: position })));

  const find: Answer = (text) => search.find(text, 5);
  const suggest: Answer = (text) => search.suggest(text);
  const findPlainly: Answer = (text) =>
    plain
      .search(text, { fuzzy: 0.2 })
      .slice(0, 5)
      .flatMap(({ id }) => skills[id] ?? []);
  const suggested = (texts: readonly string[]): number => share(texts, (text) => suggest(text).length > 0);

  const rows: Record<string, object> = {};
  for (const half of ["tuning", "unseen"]) {
    const file = new URL(`search-requests/${half}.json`, import.meta.url);
    const { requests, ordinary }: Half = JSON.parse(readFileSync(file, "utf8"));
    if (!requests.every((request) => request.skills.some((id) => ids.has(id)))) {
      return { "not measured": "Give the folders of github.com/openai/plugins and github.com/wshobson/agents." };
    }
    for (const kind of new Set(["all", ...requests.map(({ kind }) => kind).sort()])) {
      const some = requests.filter((request) => kind === "all" || request.kind === kind);
      rows[`${half}, ${kind}`] = {
        skills: skills.length,
        prompts: some.length,
        "recall@5": recall(some, find),
        "plain fuzzy": recall(some, findPlainly),
        "any suggested": suggested(some.map(({ text }) => text)),
        "right one suggested": recall(some, suggest),
      };
    }
    rows[`${half}, ordinary`] = {
      skills: skills.length,
      prompts: ordinary.length,
      "any suggested": suggested(ordinary),
    };
  }
  return rows;
}

function skillsIn(folder: string): Searchable[] {
  return survey(folder).plugins.flatMap(({ plugin: { components, keywords } }) =>
    components.skills.map(({ id, name = id, listing, body }) => ({ id, name, description: listing, body, keywords })),
  );
}

function recall(requests: readonly Request[], answer: Answer): number {
  return share(requests, ({ text, skills }) => answer(text).some(({ id }) => skills.includes(id)));
}

function share<Item>(items: readonly Item[], holds: (item: Item) => boolean): number {
  return Number((items.filter(holds).length / items.length).toFixed(3));
}
