import fc from "fast-check";
import { stem } from "porter2";
import { describe, expect, it } from "vitest";
import { Concordance } from "../../src/skills/search/concordance.ts";
import { SkillSearch } from "../../src/skills/search/index.ts";
import { rootOf } from "../../src/skills/search/words.ts";

const skill = (id, description, more = {}) => ({ id, name: id.split(":").at(-1), description, body: "", ...more });
const ids = (skills) => skills.map(({ id }) => id);
const padding = "Read the notes and take one step at a time.\n".repeat(200);

const library = [
  skill("ops:helm-charts", "Package applications for Kubernetes. Use when writing a chart or its values file."),
  skill("ops:terraform", "Provision cloud infrastructure from modules, and review the plan file."),
  skill("data:migrations", "Change a PostgreSQL schema without downtime, and test the rollback."),
  skill("data:spreadsheets", "Clean a CSV file and build pivot tables.", { keywords: ["excel"] }),
  skill("web:app-router", "Server components and caching in Next.js."),
  skill("web:hooks", "Avoid stale closures in a function that calls useEffect."),
  skill("lang:templates", "Generic code in C++, with a test for each function."),
  skill("lang:linq", "Queries in C#, with a test for each function."),
  skill("lang:pointers", "Memory safety in C."),
  skill("office:cv", "Polish a résumé."),
  skill("office:letters", "Write to a cafe or a landlord."),
  skill("office:why", "Trace a decision to its reasons."),
  skill("world:zh", "生成数据库迁移脚本"),
  skill("world:ja", "プレゼンテーションを作成する"),
  skill("world:ko", "보고서를 작성합니다"),
  skill("world:ru", "Проверка орфографии"),
  skill("world:hi", "हिन्दी अनुवाद"),
  skill("acme:on-call", "Hand over a shift.", {
    body: `Silence the pager.\r\n\r\n\`\`\`sh\r\n# frobnicate\r\n\`\`\`\r\n${padding}## Escalation\r\nWake the zookeeper.`,
  }),
];
const search = new SkillSearch(library);

const manyWords = Array.from({ length: 150 }, (_, n) => `${1000 + n}`);

function fullyIndexed(skills) {
  const indexed = new SkillSearch(skills);
  indexed.find(manyWords.join(" "), 1);
  return indexed;
}

describe("find", () => {
  it.each([
    ["a name", "helm", "ops:helm-charts"],
    ["a description", "cloud infrastructure", "ops:terraform"],
    ["its plugin's name", "acme", "acme:on-call"],
    ["its plugin's keywords", "excel", "data:spreadsheets"],
    ["the opening of a body", "pager", "acme:on-call"],
    ["a late heading", "escalation", "acme:on-call"],
    ["another form of a word", "migrating", "data:migrations"],
    ["the start of a word", "kube", "ops:helm-charts"],
    ["a missing letter", "terrafom", "ops:terraform"],
    ["swapped letters in a short word", "hlem", "ops:helm-charts"],
    ["a typo in an ending", "migratoins", "data:migrations"],
    ["two typos in a long word", "kubarnetis", "ops:helm-charts"],
    ["a possessive", "Terraform’s", "ops:terraform"],
    ["a word without its accents", "resume", "office:cv"],
    ["a word with accents added", "CAFÉ", "office:letters"],
    ["decomposed accents", "résumé".normalize("NFD"), "office:cv"],
    ["a part of camelCase", "effect", "web:hooks"],
    ["camelCase in lower case", "useeffect", "web:hooks"],
    ["c++", "c++", "lang:templates"],
    ["c#", "C#", "lang:linq"],
    ["c", "c", "lang:pointers"],
    ["next.js", "next.js", "web:app-router"],
    ["nextjs", "nextjs", "web:app-router"],
    ["Chinese", "帮我迁移数据库", "world:zh"],
    ["Latin within Chinese", "帮我写helm", "ops:helm-charts"],
    ["Japanese", "プレゼン", "world:ja"],
    ["Korean without its particle", "보고서", "world:ko"],
    ["Russian in another case", "ОРФОГРАФИЯ", "world:ru"],
    ["Hindi", "अनुवाद", "world:hi"],
    ["a name that is a filler word", " Why ", "office:why"],
  ])("finds a skill by %s", (_, query, id) => {
    expect(ids(new SkillSearch(library).find(query, 5))).toEqual([id]);
    expect(ids(fullyIndexed(library).find(query, 5))).toEqual([id]);
  });

  it.each(["", " \n", "?!", "how do I do it", "don't", "xylophone", "frobnicate", "zookeeper", "__proto__"])(
    "finds nothing for %j",
    (query) => expect(search.find(query, 5)).toEqual([]),
  );

  it("ranks a name over a description, and that over a body", () => {
    const skills = [
      skill("p:one", "Draw maps.", { body: "About invoices." }),
      skill("p:two", "Send invoices.", { body: "About mail." }),
      skill("p:invoices", "Bill clients.", { body: "About money." }),
    ];
    expect(ids(new SkillSearch(skills).find("invoice", 5))).toEqual(["p:invoices", "p:two", "p:one"]);
  });

  it("ranks a rare word over a common one", () => {
    expect(search.find("test the pivot", 5)[0].id).toBe("data:spreadsheets");
  });

  it("does not correct a word that some skill uses", () => {
    const skills = [skill("p:one", "Write Rust."), skill("p:two", "Design a REST API.")];
    expect(ids(new SkillSearch(skills).find("rust", 5))).toEqual(["p:one"]);
  });

  it("fills the limit with accepted skills", () => {
    const [, ...rest] = search.find("file", 3);
    expect(search.find("file", 2, (found) => rest.includes(found))).toEqual(rest);
    expect(rest).toHaveLength(2);
  });

  it("reads only the ends of a huge query", () => {
    const pasted = "lorem ipsum ".repeat(100_000);
    const found = search.find(`helm ${pasted} excel ${pasted} terraform`, 5);
    expect(ids(found).sort()).toEqual(["ops:helm-charts", "ops:terraform"]);
  });

  it.each(["a", "a-", "aB", "```\n", " ", "\n", "# h\n", "数"])("indexes a huge body of %j", (unit) => {
    const skills = [skill("p:odd", "Strange input.", { body: unit.repeat(2_000_000) })];
    expect(new SkillSearch(skills).find("strange", 5)).toEqual(skills);
  });
});

describe("suggest", () => {
  it.each([
    ["write a helm chart for this service", "ops:helm-charts"],
    ["help me with terraform", "ops:terraform"],
    ["change the postgresql schmea with no downtime", "data:migrations"],
    [`fix my helm chart:\n${Array.from({ length: 500 }, (_, line) => `key${line}: 1`).join("\n")}`, "ops:helm-charts"],
  ])("names the skill that request %# clearly matches", (prompt, id) => {
    expect(ids(search.suggest(prompt))).toEqual([id]);
  });

  it.each([
    "thanks, go on",
    "rename this variable",
    "why does this test fail?",
    "move that function to a file",
    "warum schlägt der Test fehl?",
    "把这个变量改个名字",
  ])("is silent on %j", (prompt) => expect(search.suggest(prompt)).toEqual([]));

  it("asks more of a long prompt", () => {
    const aside = "yesterday my neighbour walked three dogs along the river, bought bread, and painted a green fence";
    expect(search.suggest("pivot tables")).toHaveLength(1);
    expect(search.suggest(`${aside} near pivot tables`)).toEqual([]);
  });

  it("names at most five", () => {
    const alike = Array.from({ length: 8 }, (_, n) => skill(`p:origami-crane-${n}`, "Fold paper cranes."));
    expect(new SkillSearch([...library, ...alike]).suggest("fold an origami paper crane")).toEqual(alike.slice(0, 5));
  });
});

it("indexes once, and not before a search has words to look up", () => {
  let reads = 0;
  const watched = {
    ...skill("p:maps", "Draw maps."),
    get body() {
      reads++;
      return "";
    },
  };
  const lazy = new SkillSearch([watched]);
  lazy.suggest("do it again");
  expect(reads).toBe(0);
  lazy.find("draw", 5);
  lazy.suggest("draw maps");
  expect(reads).toBe(1);
});

it("gives any skills and text the same answer every time, of accepted skills only", () => {
  const word = fc.oneof(
    fc.constantFrom(
      "helm",
      "chart",
      "charts",
      "hlem",
      "c++",
      "constructor",
      "the",
      "数据库",
      "\n# ",
      "\n```",
      "\ud800",
    ),
    fc.string({ unit: "binary", maxLength: 6 }),
  );
  const text = fc.array(word, { maxLength: 8 }).map((words) => words.join(" "));
  const anySkill = fc.record(
    { id: text, name: text, body: text, description: text, keywords: fc.array(text), allowed: fc.boolean() },
    { requiredKeys: ["id", "name", "body", "allowed"] },
  );
  const accept = ({ allowed }) => allowed;
  fc.assert(
    fc.property(fc.array(anySkill), text, text, fc.nat(6), (skills, earlier, query, limit) => {
      const [used, fresh] = [new SkillSearch(skills), new SkillSearch(skills)];
      used.find(earlier, limit);
      const all = fresh.find(query, skills.length);
      expect(used.find(query, limit, accept)).toEqual(all.filter(accept).slice(0, limit));

      const suggested = used.suggest(query, accept);
      expect(suggested).toEqual(fresh.suggest(query, accept));
      expect(suggested.length).toBeLessThanOrEqual(5);
      expect(suggested.every((found) => accept(found) && all.includes(found))).toBe(true);
    }),
    { seed: 6, numRuns: 300 },
  );
});

describe("learning only the words that a request needs", () => {
  const starts = ["d", "sk", "hop", "run", "runn", "sensib", "relat", "Next.J", "café", "c++", "x_y", "myUrl"];
  const endings = ["", "s", "ies", "ied", "y", "ying", "ing", "ed", "e", "ly", "ility", "ency", "ization", "ational"];
  const word = fc.tuple(fc.constantFrom(...starts), fc.constantFrom(...endings)).map((parts) => parts.join(""));
  const typo = fc
    .tuple(word, fc.nat(8), fc.nat(2), fc.constantFrom("", "a", "ni"))
    .map(([meant, at, dropped, added]) => meant.slice(0, at) + added + meant.slice(at + dropped));
  const text = (unit) => fc.array(unit, { maxLength: 5 }).map((words) => words.join(" "));

  it("reads just the runs that hold a fragment, until it has been asked for many", () => {
    const concordance = new Concordance(["Helm, helm and (Next.js)", "overwhelmed by helm"]);
    const take = (...fragments) => Object.fromEntries(concordance.take(fragments));
    expect(take("helm")).toEqual({ Helm: [0], helm: [0, 1], overwhelmed: [1] });
    expect(take("nextjs", "over")).toEqual({ "Next.js": [0] });
    expect(take(...manyWords)).toEqual({ and: [0], by: [1] });
    expect(take("by")).toEqual({});
  });

  it("knows how every word of a stem starts", () => {
    const anyWord = fc.tuple(fc.stringMatching(/^[a-z]{1,6}$/), fc.constantFrom(...endings, "bility", "ator", "logy"));
    fc.assert(
      fc.property(anyWord, (parts) => parts.join("").startsWith(rootOf(stem(parts.join(""))))),
      { seed: 6, numRuns: 20_000 },
    );
  });

  it("ranks as a whole index does", () => {
    const skills = fc.array(fc.record({ id: word, name: word, description: text(word), body: text(word) }));
    fc.assert(
      fc.property(skills, fc.array(text(fc.oneof(word, typo)), { maxLength: 3 }), (some, queries) => {
        const [partial, whole] = [new SkillSearch(some), fullyIndexed(some)];
        for (const query of queries) expect(partial.find(query, 10)).toEqual(whole.find(query, 10));
      }),
      { seed: 6, numRuns: 200 },
    );
  });
});
