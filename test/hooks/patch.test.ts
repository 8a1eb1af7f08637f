import fc from "fast-check";
import { expect, test } from "vitest";
import { formats } from "../../src/generated/formats.ts";
import { addition, parsePatch, replacement, sideOf, UnreadablePatch, writePatch } from "../../src/hooks/patch.ts";
import { hostInput, vendorInput } from "../../src/hooks/tools.ts";
import { holds } from "../support/property.ts";

const piece = fc.constantFrom(
  "*** Begin Patch",
  "*** End Patch",
  "*** Add File: a",
  "*** Update File: b",
  "*** Delete File: c",
  "*** Move to: d",
  "*** End of File",
  "@@",
  "x",
  "",
);
const line = fc.tuple(fc.constantFrom("", "", " ", "+", "-", "\t"), piece).map((parts) => parts.join(""));
const text = fc.array(line, { maxLength: 8 }).map((lines) => lines.join("\n"));

test("whatever a file holds, it stays that file's text", () => {
  holds(
    fc.property(text, text, (before, after) => {
      const [added, replaced, ...others] = parsePatch(
        writePatch([addition("a", `${after}\n`), replacement("b", before, after)]),
      );
      expect([sideOf(added, "+"), sideOf(replaced, "-"), sideOf(replaced, "+"), others]).toEqual([
        after,
        before,
        after,
        [],
      ]);
    }),
    { numRuns: 2000 },
  );
});

test("a patch that is read hides no file, however its headers are indented", () => {
  holds(
    fc.property(text, fc.constantFrom("\n", "\r\n"), (body, newline) => {
      const named = Array.from(body.matchAll(/^\s*\*\*\* (?:\w+ File|Move to): (.)$/gm), ([, path]) => path);
      try {
        const changes = parsePatch(`*** Begin Patch\n${body}\n*** End Patch\n`.replaceAll("\n", newline));
        expect(changes.flatMap(({ path, movedTo }) => [path, movedTo ?? []].flat())).toEqual(named);
      } catch (error) {
        if (!(error instanceof UnreadablePatch)) throw error;
      }
    }),
    { numRuns: 2000 },
  );
});

test("an input that a hook hands back as it got it is the same input, in every dialect", () => {
  const tables = formats.flatMap(({ dialect }) =>
    Object.values(dialect?.tools ?? {}).flatMap(({ input }) => input ?? []),
  );
  const key = fc.constantFrom("command", "workdir", "path", "caseSensitive", "agent", "patchText", "oldString");
  holds(
    fc.property(
      fc.constantFrom(...tables),
      fc.dictionary(key, fc.constantFrom("general", "", "x", true, false, 0)),
      (renames, input) => {
        expect(hostInput(vendorInput(input, renames), input, renames)).toEqual({ ...input });
      },
    ),
    { numRuns: 2000 },
  );
});
