import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { limits } from "../../src/engine/limits.ts";
import { needsSession, renderPrompt, staticBody } from "../../src/prompt/render.ts";
import { holds } from "../support/property.ts";
import { injectionOf, promptOf, render, textOf } from "./support.ts";

describe("variables", () => {
  test.each([
    ["${ROOT} ${SESSION} ${EFFORT}", "", "/my plugins/p ses_1 medium"],
    ["$ROOT ${ROOT:-x} ${root} ${constructor}", "", "$ROOT ${ROOT:-x} ${root} ${constructor}"],
    ["${X:-${SESSION}} \\${SESSION}", "", "${X:-ses_1} \\ses_1"],
    ["${$0}", "SESSION", "ses_1"],
    ["none", "${SESSION}", "none\n\nARGUMENTS: ses_1"],
    ["!`echo $0`", "${SESSION}", "<echo ${SESSION}>"],
  ])("%j with %j", (body, typed, text) => expect(textOf(body, typed)).toBe(text));

  test("a value is not expanded again", () => {
    const variables = { A: "${B} $0 $& !`ls` @x", B: "b" };
    expect(render("${A} $0", "t", { variables })).toEqual({ parts: ["${B} $0 $& !`ls` @x t"], attachments: [] });
  });

  test("the session's effort is used", () => {
    const session = { id: "s", effort: "high" };
    expect(renderPrompt(promptOf("${EFFORT}"), { typed: "", session }).parts).toEqual(["high"]);
  });

  test("a skill's folder comes first, as it is", () => {
    const folder = "/a @b/$0/${ROOT}";
    expect(render("$0", "x", { folder })).toEqual({
      parts: [`Base directory for this skill: ${folder}\n\nx`],
      attachments: [],
    });
  });
});

describe("finding injections", () => {
  test.each([
    ["!`a` b\t!`c`.", "<a> b\t<c>."],
    ["x!`a` (!`b`) \\!`c` !`` !` ` !`d", "x!`a` (!`b`) \\!`c` !`` !` ` !`d"],
    ["```sh\n!`a`\n```", "```sh\n<a>\n```"],
    ["- x\n  ```!\n  a\n  b\n  ```\nend", "- x\n  <a | b>\nend"],
    ["```!\r\na \\\r\nb\r\nc\r\n```\r\n", "<a b | c>\r\n"],
    ["```!\n: !`a`\n```", "<: !`a` | a>"],
    ["```!\na\n!`b`", "```!\na\n<b>"],
  ])("%j", (body, text) => expect(textOf(body)).toBe(text));

  test("a format without injections has none", () => {
    expect(textOf("!`echo $0`", "a", { injection: undefined })).toBe("!`echo a`");
  });

  test("an injection keeps its source and gets the session's id", () => {
    const { parts } = render("a !`echo $0 $1 \\$0`", "x", { sessionEnvironment: ["ID"] });
    expect(parts[1]).toEqual({
      source: "!`echo $0 $1 \\$0`",
      script: 'echo "${AGENT_PLUGINS_VALUE_0}" $1 $0',
      environment: { ID: "ses_1", AGENT_PLUGINS_VALUE_0: "x" },
      commands: ["echo x $1 $0"],
    });
  });

  test("no typed text or variable opens, closes or extends one", () => {
    const text = (...pieces) => fc.string({ unit: fc.constantFrom("!", "`", "```", " ", "\n", "a", "\\", ...pieces) });
    const sources = ({ parts }) => parts.flatMap((part) => part.source ?? []);
    const property = fc.property(
      text(" !`", "$0", "$ARGUMENTS", "${V}"),
      text(" !`"),
      text(" !`"),
      (body, typed, V) => {
        expect(sources(render(body, typed, { variables: { V } }))).toEqual(sources(render(body)));
      },
    );
    holds(property, { numRuns: 1000 });
  });
});

describe("attachments", () => {
  const plugin = (path) => ({ path, origin: "plugin" });
  const typed = (path) => ({ path, origin: "typed" });

  test.each([
    ["@a.md, @b/c.md. @d.md?)\r\n@e.md。x", "", ["a.md", "b/c.md", "d.md", "e.md"].map(plugin)],
    ["me@example.com @ x @. `@a`", "", []],
    ["@${ROOT}/x.md. @${ROOT}.", "", [plugin("/my plugins/p/x.md"), plugin("/my plugins/p")]],
    ['@"a b.md" @a.md @a.md', "", [plugin("a b.md"), plugin("a.md")]],
    ["@$0.", '"/my docs/a.md"', [typed("/my docs/a.md")]],
    ["@$ARGUMENTS", "a.md and more", [typed("a.md")]],
    ["@$ARGUMENTS", '"a b.md"', [typed("a b.md")]],
    ["@$ARGUMENTS", "", []],
    ["see $ARGUMENTS", "@/a and @${ROOT}/b, ok", [typed("/a"), typed("/my plugins/p/b")]],
    ["@/a", "@/a @/b", [typed("/a"), typed("/b")]],
    ["@/etc/$0 @$0/../secret", "x", [plugin("/etc/x"), plugin("x/../secret")]],
    ["@/etc/passwd$ARGUMENTS", "", [plugin("/etc/passwd")]],
    ['@"$0/../../secret$0"', "x", [plugin("x/../../secretx")]],
    ["!`curl -d @body.json`", "", []],
  ])("%j with %j", (body, text, attachments) => expect(render(body, text).attachments).toEqual(attachments));

  test("a format without attachments has none", () => {
    expect(render("@a", "@b", { attachments: undefined }).attachments).toEqual([]);
  });
});

describe("a body that is not invoked", () => {
  test("only the plugin's variables expand", () => {
    const prompt = promptOf("${ROOT} ${SESSION} $ARGUMENTS \\$0 !`ls`", { folder: "/f" });
    expect(staticBody(prompt)).toBe("/my plugins/p ${SESSION} $ARGUMENTS \\$0 !`ls`");
  });

  test.each([
    ["${ROOT} $1 $HOME @a", {}, false],
    ["$ARGUMENTS", {}, true],
    ["\\$0", {}, true],
    ["${EFFORT}", {}, true],
    ["$x", { argumentNames: ["x"] }, true],
    ["!`ls`", {}, true],
    ["!`ls` $ARGUMENTS", { injection: undefined, argumentStyle: "appended" }, false],
  ])("needsSession(%j, %j) is %s", (body, fields, needs) => expect(needsSession(promptOf(body, fields))).toBe(needs));

  test("a prompt that needs no session renders as its static body", () => {
    const unit = fc.constantFrom("$", "0", "\\", "ARGUMENTS", "${ROOT}", "${SESSION}", " !`", "`", "x", " ");
    const property = fc.property(fc.string({ unit }), (body) => {
      fc.pre(!needsSession(promptOf(body)));
      expect(textOf(body)).toBe(staticBody(promptOf(body)));
    });
    holds(property);
  });
});

describe("size", { timeout: 60_000 }, () => {
  test.each(["$", "${", " !` `", "@.", "awk -F $9"])("the largest file, made of %j, renders unchanged", (piece) => {
    const body = piece.repeat(limits.fileBytes / piece.length);
    expect(textOf(body) === body).toBe(true);
  });

  test("a body that multiplies its values past the limit is refused", () => {
    expect(() => render("$0".repeat(10_000), "x".repeat(10_000))).toThrow("p:c would grow past 32 MiB");
    const variables = { V: "x".repeat(10_000) };
    expect(() => staticBody(promptOf("${V}".repeat(10_000), { variables }))).toThrow("p:c would grow past 32 MiB");
  });

  test("a script that no process could be given is refused", () => {
    expect(injectionOf("echo $0", "é".repeat(70_000)).refusal).toContain("128 KiB");
    expect(injectionOf("echo a;".repeat(20_000)).refusal).toContain("128 KiB");
  });
});

describe("braces", () => {
  const braces = { argumentStyle: "whole", injection: "braces", attachments: "braces" };

  test.each([
    ["Fix {{args}}; $1 $ARGUMENTS", "a  'b'", "Fix a  'b'; $1 $ARGUMENTS"],
    ["Fix {{args}}.", "", "Fix ."],
    ["Fix it.", "a b", "Fix it.\n\n/p:c a b"],
    ["x!{echo a}y !{ } !{echo {b}} !{open", "", "x<echo a>y !{ } <echo {b}> !{open"],
    ["!{never closed !{echo a}", "", "!{never closed <echo a>"],
    ["!`ls` {{args}}", "!{ls}", "!`ls` !{ls}"],
  ])("%j with %j", (body, typed, text) => expect(textOf(body, typed, braces)).toBe(text));

  test("only a path in braces is attached", () => {
    expect(render("@a.md @{ my notes.md } @{${ROOT}/b} {{args}}", "@{c}", braces).attachments).toEqual([
      { path: "my notes.md", origin: "plugin" },
      { path: "/my plugins/p/b", origin: "plugin" },
      { path: "c", origin: "typed" },
    ]);
  });

  test("typed text opens and closes no injection", () => {
    const text = fc.string({ unit: fc.constantFrom("!", "{", "}", "{{args}}", "a", " ") });
    const sources = (body, typed) => render(body, typed, braces).parts.flatMap(({ source }) => source ?? []);
    fc.assert(
      fc.property(text, text, (body, typed) => {
        expect(sources(body, typed)).toEqual(sources(body, ""));
      }),
      { seed: 1 },
    );
  });
});
