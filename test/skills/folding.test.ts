import fc from "fast-check";
import { expect, test } from "vitest";
import { fold, foldedIndex } from "../../src/skills/folding.ts";
import { effectsOf } from "../../src/skills/rules.ts";
import { byToolName } from "../../src/skills/tool-names.ts";
import { rule } from "../opencode/plugins.ts";

const shelf = fc.record({
  name: fc.string({ minLength: 1, maxLength: 70 }),
  description: fc.string({ maxLength: 200 }),
  skills: fc.integer({ min: 1, max: 2000 }),
  cost: fc.oneof(fc.integer({ min: 90, max: 900 }), fc.integer({ min: 90, max: 90_000 })),
});
const shelves = fc.uniqueArray(shelf, { selector: ({ name }) => name, maxLength: 400, size: "max" });
const total = (some) => some.reduce((sum, { cost }) => sum + cost, 0);

test("the costliest fold, in any order, and what is left fits any budget with the index", () => {
  const budgets = fc.oneof(fc.nat(600), fc.nat(30_000), fc.nat(3_000_000));
  fc.assert(
    fc.property(shelves, budgets, (all, budget) => {
      const { folded, room } = fold(all, budget);
      const [hidden, listed] = [true, false].map((side) => all.filter(({ name }) => folded.has(name) === side));
      const index = foldedIndex(hidden, room);
      expect(total(listed) + index.length).toBeLessThanOrEqual(budget);
      expect(folded.size > 0).toBe(total(all) > budget);
      expect(Math.max(...listed.map(({ cost }) => cost))).toBeLessThanOrEqual(
        Math.min(...hidden.map(({ cost }) => cost)),
      );
      expect(index !== "" || folded.size === 0 || budget < 200).toBe(true);
      expect(fold(all.toReversed(), budget)).toEqual({ folded, room });
      expect(foldedIndex(hidden.toReversed(), room)).toBe(index);
    }),
    { seed: 9, numRuns: 150 },
  );
});

test("the index gives up descriptions, then the smallest plugins, then all names", () => {
  const some = [
    { name: "alpha-plugin-name", description: "The first", skills: 2 },
    { name: "beta", description: "The second", skills: 30 },
    { name: "gamma-plugin-name", description: "The third", skills: 1 },
  ];
  const heading = foldedIndex(some, 1000).indexOf("\n") + 1;
  const names = (room) => foldedIndex(some, heading + room).slice(heading);
  expect(names(100)).toBe(
    "- alpha-plugin-name (2): The first\n- beta (30): The second\n- gamma-plugin-name (1): The third",
  );
  expect(names(60)).toBe("alpha-plugin-name (2), beta (30), gamma-plugin-name (1)");
  expect(names(30)).toBe("beta (30), and 2 more plugins");
  expect(names(5)).toBe("");
});

test("every skill gets a tool name of its own that any provider accepts", () => {
  const id = fc.oneof(fc.string({ unit: "grapheme", maxLength: 90, size: "max" }), fc.stringMatching(/^a[:._é]b$/));
  fc.assert(
    fc.property(fc.uniqueArray(id), (ids) => {
      const names = [...byToolName(ids.map((id) => ({ id }))).keys()];
      expect(names).toHaveLength(ids.length);
      for (const name of names) expect(name).toMatch(/^skills_[\w-]{0,57}$/);
    }),
    { seed: 9 },
  );
  expect([...byToolName([{ id: "docs:pdf-forms" }]).keys()]).toEqual(["skills_docs_pdf-forms"]);
});

test("the last rule that matches decides", () => {
  const effectOn = effectsOf(
    [rule("*", "*", "allow"), rule("sk*", "a.b:*", "deny"), rule("skill", "*:?", "ask"), rule("read", "*", "deny")],
    "skill",
  );
  expect(["a.b:one", "aXb:one", "a.b:1"].map(effectOn)).toEqual(["deny", "allow", "ask"]);
});
