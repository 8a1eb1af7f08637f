import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { coversCommands, matchesCommand } from "../../src/prompt/render.ts";
import { holds } from "../support/property.ts";
import { injectionOf } from "./support.ts";

describe("the commands of a script", () => {
  test.each([
    ["a; b && c || d | e & f |& g\nh", ["a", "b", "c", "d", "e", "f", "g", "h"]],
    ["a 'b; c' \"d | e\" f\\;g # h; i", ["a b; c d | e f;g"]],
    ["a#b $# ${#c}", ["a#b $# ${#c}"]],
    ['a "$(b "$(c)")"', ["c", "b $(c)", 'a $(b "$(c)")']],
    ["a `b \\`c\\``", ["a `b \\`c\\``", "b `c`", "c"]],
    ["a '$(b)' \"\\$(c)\"", ["a $(b) $(c)"]],
    ["(a; { b; }) && ! c", ["a", "b", "c"]],
    ["a <(b) >(c)", ["b", "c", "a <(b) >(c)"]],
    ["if a; then b; elif c; then d; else e; fi", ["a", "b", "c", "d", "e"]],
    ["for x in y $(a); do b; done; while c; do d; done", ["a", "b", "c", "d"]],
    ["for ((i = $(a); i < 3; i++)); do b; done", ["a", "b"]],
    ["x=$(case $(a) in y|z) b;; (*) c;; esac); d", ["a", "b", "c", "d"]],
    ["f() { a; }; function g { b; }; time -p c", ["a", "b", "c"]],
    ["[[ $(a) =~ (x|y) && -n z ]] || b", ["a", "b"]],
    ["x=(y $(a)); b ${z:-$(c)}", ["a", "c", "b ${z:-$(c)}"]],
    ["a <<E\n$(b) c\nE\nd <<'E'\n$(e)\nE\nf", ["a", "b", "d", "f"]],
    ["a if then", ["a if then"]],
    ["a 2>/dev/null 2>&1 <in; >out b c", ["a", "b c > out"]],
    ["{ a; } >>out", ["a", "> out"]],
    ["x=1", ["x=1"]],
    ["timeout 5 env X=1 a b", ["timeout 5 env X=1 a b", "env X=1 a b", "a b"]],
    ["sh -c 'a; b'", ["sh -c a; b", "a", "b"]],
    ["command -v a", ["command -v a"]],
  ])("%j", (script, commands) => expect(injectionOf(script)).toMatchObject({ commands, script }));

  test.each([
    ["FOO=1 rm x", ""],
    ['"rm" x', ""],
    ["\\r'm' x", ""],
    ["$'\\x72\\155' x", ""],
    ["r\\\nm x", ""],
    ["2>/dev/null rm x", ""],
    ["$0 x", "rm"],
    ["$ARGUMENTS", "rm x"],
    ["$ARGUMENTS rm x", ""],
    ["command rm x", ""],
    ["$SUDO rm x", ""],
    ["cat <<E\\\nF\n$(rm x)\nEF", ""],
    ["ls | xargs -n 1 rm", ""],
    ["eval 'rm x'", ""],
    ["trap 'rm x' EXIT", ""],
    ["echo `rm x`", ""],
  ])("`rm *` catches %j with %j", (script, typed) => {
    expect(injectionOf(script, typed).commands.some((command) => matchesCommand("rm *", command))).toBe(true);
  });

  test.each(["", "a 'b c'; rm x"])("a plugin's own script is covered under a root with a space, given %j", (typed) => {
    const { commands, refusal } = injectionOf('"${ROOT}/scripts/x.sh" $ARGUMENTS', typed);
    expect(refusal).toBeUndefined();
    expect(coversCommands([{ tool: "shell", pattern: "/my plugins/p/scripts/x.sh *" }], commands)).toBe(true);
  });

  test.each([
    "a 'b",
    'a "$(b"',
    "a )",
    "a (b)",
    "a ${ b; }",
    "((a); b)",
    "a <<$0\nb",
    "a <<${x:-;b;}",
    "a $(b <<E)\nc\nE",
    "$(".repeat(5000),
    `${"eval ".repeat(5000)}a`,
    `${"env ".repeat(5000)}a`,
  ])("script %# cannot be split and is refused", (script) => {
    expect(injectionOf(script, "x")).toMatchObject({ script: "", refusal: expect.stringContaining("cannot be split") });
  });

  test("a NUL character is refused, in the script or typed", () => {
    expect(injectionOf("a \0 $0", "x").refusal).toContain("NUL");
    expect(injectionOf("a $0", "x\0").refusal).toContain("NUL");
  });
});

describe("patterns", () => {
  test.each([
    ["git *", "git", true],
    ["git *", "git commit -m a\nb", true],
    ["git *", "gitx", false],
    ["git*", "gitx", true],
    ["git status", "git status -s", false],
    ["npx *cli@* *", "npx a-cli@2", true],
    ["a*a", "a", false],
    ["a.[b]?", "a.[b]?", true],
    ["a.", "ab", false],
    [`${"*a".repeat(200)}*b`, "a".repeat(100_000), false],
  ])("case %#", (pattern, command, matches) => expect(matchesCommand(pattern, command)).toBe(matches));

  test("they agree with a regular expression", () => {
    const text = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 7 });
    const property = fc.property(text("a", "b", " ", "*"), text("a", "b", " "), (pattern, command) => {
      const source = pattern.replace(/ \*$|\*/g, (star) => (star === "*" ? ".*" : "(?: .*)?"));
      expect(matchesCommand(pattern, command)).toBe(new RegExp(`^${source}$`).test(command));
    });
    holds(property, { numRuns: 2000 });
  });

  test.each([
    [[{ tool: "shell" }], true],
    [[{ tool: "*" }], true],
    [[{ tool: "shell", pattern: "*" }], true],
    [["git *", "wc *"].map((pattern) => ({ tool: "shell", pattern })), true],
    [[{ tool: "shell", pattern: "git *" }], false],
    [[{ tool: "read" }], false],
    [[{ tool: "*", server: "s" }], false],
    [[], false],
  ])("%j covers a pipeline: %s", (rules, covers) => expect(coversCommands(rules, ["git log", "wc -l"])).toBe(covers));
});
