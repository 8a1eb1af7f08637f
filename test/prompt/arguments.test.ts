import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { splitShellLike } from "../../src/prompt/words.ts";
import { holds } from "../support/property.ts";
import { textOf } from "./support.ts";

describe("splitting typed text", () => {
  test.each([
    ["a\tb\r\nc", ["a", "b", "c"]],
    ["it's Bob's", ["its Bobs"]],
    ['it\'s "a b"', ["it's", "a b"]],
    ['5" nail', ['5"', "nail"]],
    ["a 'b  c", ["a", "'b  c"]],
    ["'' a", ["", "a"]],
    ['"a\\"', ['"a\\"']],
    ["'a\\' b", ["a\\", "b"]],
    ['\\"a b\\"', ['"a', 'b"']],
    ["D:\\2024\\_old\\été a\\", ["D:\\2024\\_old\\été", "a\\"]],
    ["a|b >c; (d)", ["a|b", ">c;", "(d)"]],
  ])("%j", (typed, words) => expect(splitShellLike(typed)).toEqual(words));

  test("any words survive being quoted", () => {
    const quote = (word) => `'${word.replaceAll("'", "'\\''")}'`;
    const property = fc.property(fc.array(fc.string({ unit: "binary" })), (words) => {
      expect(splitShellLike(words.map(quote).join(" "))).toEqual(words);
    });
    holds(property);
  });
});

describe("zero-based", () => {
  test.each([
    ["[$ARGUMENTS]", "  a  b\n", "[a  b]"],
    ["none", " \n", "none"],
    ["$1$0", "a b", "ba"],
    ["`$0`\n```\n$1\n```", "a b", "`a`\n```\nb\n```"],
    ["$ARGUMENTS[1]x $ARGUMENTS[01]", "a b", "bx b"],
    ["$1,00 $1. $1.x $1é", "a b", "b,00 b. b.x bé"],
    ["R$1 (US$1) aUS$1", "a b", "R$1 (US$1) aUSb"],
    ["awk -F ',' '{print $1}' awk '{print $1, $0}'", "a b", "awk -F ',' '{print $1}' awk '{print b, a}'"],
    ["\\$0", "a", "$0\n\nARGUMENTS: a"],
    ["\\$7 \\$ARGUMENTS[0] \\$0x \\$", "", "$7 $ARGUMENTS[0] \\$0x \\$"],
    ["$1.50", "a b", "$1.50\n\nARGUMENTS: a b"],
    ["$0", "$1 x", "$1"],
    ["$ARGUMENTS", "!a b! `c`! !`d`", "\\!a b! `c` \\! \\! `d`"],
    ["none", "!`ls`", "none\n\nARGUMENTS: \\! `ls`"],
  ])("%j with %j", (body, typed, text) => expect(textOf(body, typed)).toBe(text));

  test.each([
    [["pr", "pr-id"], "$pr-id $pr-x $pr_", "b a-x $pr_"],
    [["a.b", "größe"], "$a.b $axb $größe", "a $axb b"],
    [["x", "y", "z"], "[$z]", "[]"],
    [["x", "x"], "$x", "a"],
    [["x"], "$x $constructor $", "a $constructor $"],
  ])("names %j in %j", (argumentNames, body, text) => expect(textOf(body, "a b", { argumentNames })).toBe(text));
});

describe("one-based", () => {
  test.each([
    ["[$1][$2]", "a b  c", "[a][b c]"],
    ["[$2][$1][$2]", "'a b' \"c d\" e", "[c d e][a b][c d e]"],
    ["[$1][$3]", "a", "[a][]"],
    ["[$0][$1]", "a b", "[$0][a b]"],
    ["$ARGUMENTS[0] $1", "'a'  !b", "'a'  !b[0] a !b"],
    ["\\$1", "a", "\\a"],
    ["none\n", "a b", "none\n\na b"],
    ["$1 x $01 $2\n", "", "x $01"],
    ["[$1][$2][$3]", "[Image 1] it's", "[[Image 1]][it][s]"],
    ["none", "", "none"],
    ["$1 !`echo $2`", "a b c", "a <echo b c>"],
  ])("%j with %j", (body, typed, text) => expect(textOf(body, typed, { argumentStyle: "one-based" })).toBe(text));
});

describe("appended", () => {
  test.each([
    ["$0 $1 \\$ARGUMENTS", "a b", "$0 $1 \\$ARGUMENTS\n\nARGUMENTS: a b"],
    ["$ARGUMENTS", "", "$ARGUMENTS"],
  ])("%j with %j", (body, typed, text) => expect(textOf(body, typed, { argumentStyle: "appended" })).toBe(text));
});
