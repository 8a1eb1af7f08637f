import { truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { hooked, on } from "../hooks/support.ts";
import { runCli } from "../support/cli.ts";
import { pipe, symlink, tempDir, under } from "../support/files.ts";
import { useHost } from "../support/host.ts";

const mebibytes8 = 8 * 1024 * 1024;
const env = { NODE_OPTIONS: "--max-old-space-size=256" };
const markdown = (fields, body = "Text") => `---\n${fields}\n---\n${body}`;
const filled = (start, unit, end = "") =>
  start + unit.repeat(Math.floor((mebibytes8 - start.length - end.length) / unit.length)) + end;
const numbered = (length, item) => Array.from({ length }, (_, index) => item(index));
const good = { ".claude-plugin/plugin.json": { name: "p" }, "commands/good.md": "Good" };
const aliasBomb = numbered(12, (n) => `a${n}: &a${n} [${Array(9).fill(n ? `*a${n - 1}` : "x")}]`).join("\n");

const bad = {
  "agents/large.md": [`${filled("", "x")}x`, "8 MiB"],
  "agents/heavy.md": [markdown(`description: ${"x".repeat(256 * 1024)}`), "256 KiB"],
  "agents/aliases.md": [markdown(aliasBomb), "aliases"],
  "agents/nested.md": [markdown(`a: ${"[".repeat(100_000)}`), "64"],
  "agents/loop.md": [symlink("loop.md"), "leads nowhere"],
  "agents/device.md": [symlink("/dev/zero"), "outside"],
  "agents/pipe.md": [pipe, "pipe"],
  [`commands/${"d/".repeat(70)}deep.md`]: ["Text", "64"],
  ".mcp.json": [filled("", "["), "64"],
  ".lsp.json": [filled("[", "{},", "0]"), "250,000 values"],
};
const prototypeKeys = ["__proto__", "constructor", "toString"];
const byKey = (value) => Object.fromEntries(prototypeKeys.map((key) => [key, value]));
const plugins = {
  p: { ...good, ...Object.fromEntries(Object.entries(bad).map(([file, [content]]) => [file, content])) },
  globs: {
    ".claude-plugin/plugin.json": {
      name: "globs",
      commands: ["./c/*(a+)+b", `./c/${"{a,a}".repeat(50)}*b`, "./c/*.md"],
    },
    [`c/${"a".repeat(100)}.md`]: "Text",
  },
  ...Object.fromEntries(
    prototypeKeys.map((key) => [
      key,
      {
        ".claude-plugin/plugin.json": {
          ...byKey({ name: "polluted" }),
          name: key,
          userConfig: byKey({ type: "string", title: "t", description: "d", default: "value" }),
        },
        [`commands/${key}.md`]: markdown(
          `${key}: { model: x }\narguments: ${key}`,
          `\${${key}} \${user_config.${key}} $${key}`,
        ),
        [`agents/${key}.md`]: markdown(`description: d\nmodel: ${key}\ncolor: ${key}\ntools: Read, ${key}`),
        ".mcp.json": { mcpServers: byKey({ command: `\${${key}:-x}`, env: byKey("x"), disabled: true }) },
        "hooks/hooks.json": { hooks: byKey(on("true")) },
      },
    ]),
  ),
};

async function inspect(root, ...paths) {
  const { stdout, stderr } = await runCli(["inspect", ...paths, "--json"], { home: root, env });
  expect(stderr).toBe("");
  const { plugins, diagnostics } = JSON.parse(stdout);
  const ids = (kind) => plugins.flatMap(({ components }) => components[kind].map(({ id }) => id));
  return { ids, diagnostics, messages: diagnostics.map(({ message }) => message).join("\n") };
}

describe("the CLI, in a heap of 256 MB", () => {
  test("each hostile file costs only its own entry, and the message says why", async () => {
    const root = tempDir(
      Object.assign({}, ...Object.entries(plugins).map(([name, tree]) => under(`all/${name}`, tree))),
    );
    const { ids, diagnostics } = await inspect(root, "all");
    const own = prototypeKeys.map((key) => `${key}:${key}`);
    expect(ids("commands").sort()).toEqual([...own, `globs:${"a".repeat(100)}`, "p:good"].sort());
    expect(ids("agents")).toEqual(own);
    expect(ids("mcp")).toHaveLength(9);
    for (const [name, [, cause]] of Object.entries(bad)) {
      expect(diagnostics.find(({ file }) => join(root, "all/p", name).startsWith(file))?.message, name).toContain(
        cause,
      );
    }
  });

  test("a file just below each limit loads", async () => {
    const files = {
      ...good,
      ".claude-plugin/plugin.json": filled(
        `{"name":"p","x":[${"0,".repeat(240_000)}0],"y":${"[".repeat(63)}${"]".repeat(63)}`,
        "\n",
        "}",
      ),
      "commands/lines.md": filled("a", "\r"),
      "commands/variables.md": filled("", "${a}"),
      "commands/heavy.md": markdown(`description: ${"x".repeat(256 * 1024 - 20)}`),
      [`commands/${"d/".repeat(63)}deep.md`]: "Text",
    };
    const { ids, diagnostics } = await inspect(tempDir(under("p", files)), "p");
    expect(ids("commands")).toHaveLength(5);
    expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  });

  const option = { type: "string", title: "t", description: "d", default: "x".repeat(2 ** 20) };
  test.for([
    ["25,000 entries", { ".mcp.json": Object.fromEntries(numbered(25_001, (n) => [n, {}])) }],
    [
      "96 MiB",
      {
        text: `€${"x".repeat(8_000_000)}`,
        ...Object.fromEntries(numbered(140, (n) => [`commands/${n}.md`, symlink("../text")])),
      },
    ],
    [
      "32 MiB",
      {
        ".claude-plugin/plugin.json": { name: "p", userConfig: { a: option } },
        "commands/c.md": "${user_config.a}".repeat(999),
      },
    ],
  ])("a plugin past the limit of %s is refused alone", async ([limit, files]) => {
    const root = tempDir({ ...under("all/p", { ...good, ...files }), "all/q/commands/c.md": "Text" });
    const { ids, messages } = await inspect(root, "all");
    expect([ids("commands"), messages]).toEqual([["q:c"], expect.stringContaining(limit)]);
  });

  test.for([
    ["64 levels", `[${"a.".repeat(100)}a]`],
    ["250,000 tokens", filled("[", "a.", "a]")],
  ])("another tool's TOML past the limit of %s is passed over", async ([limit, text]) => {
    const root = tempDir({ ".codex/config.toml": text, ...under(".agents/plugins/p", good) });
    const { ids, messages } = await inspect(root);
    expect([ids("commands"), messages]).toEqual([["p:good"], expect.stringContaining(limit)]);
  });

  test("OpenCode's config and a package are refused by their size, unread", async () => {
    const home = tempDir({ "opencode.json": '{"plugins":["oc-agent-plugins"]}', ...under("p", good), "p/blob": "" });
    truncateSync(join(home, "p/blob"), 2 ** 30 + 1);
    expect((await runCli(["install", "./p"], { home, env })).stderr).toContain("1 GiB");
    truncateSync(join(home, "opencode.json"), 2 ** 30);
    expect((await inspect(home)).messages).toContain("8 MiB");
  });
});

describe("OpenCode", () => {
  const host = useHost();

  test("the entries beside hostile files work, and prototype keys are ordinary names", async () => {
    const project = await host.project({ plugins, options: { plugins: byKey({ hooks: { trusted: true } }) } });
    const session = await project.session();
    for (const key of prototypeKeys) {
      project.model.script("Done.");
      await session.command(`${key}:${key}`, "typed");
      expect(project.model.last().user.at(-1)).toBe(`\${${key}} value typed`);
    }
    project.model.script("Done.");
    await session.command("p:good", "");
    expect(project.model.last().user.at(-1)).toBe("Good");
  });

  const [wrong, guard] = ["Wrong hook", "Guarded"].map((reason) => `echo ${reason} >&2; exit 2`);
  const slow = `${".*".repeat(200)}!`;
  const slowRule = { type: "command", command: wrong, if: `Bash(${"*a".repeat(40)}*!)` };
  const onCommands = [
    { matcher: slow, command: wrong },
    { matcher: "^echo (\\w+)+!|; touch", command: guard },
  ];

  test.for([
    ["claude", { PreToolUse: on([slowRule, guard], `${slow}|Bash`) }],
    ["cursor", { beforeShellExecution: onCommands }],
  ])("a pattern that would backtrack neither stalls the turn nor lets a call past (%s)", async ([format, hooks]) => {
    const project = await host.project(hooked(hooks, { format }));
    project.model.script({ tool: "shell", input: { command: `echo ${"a".repeat(200)}; touch x` } }, "Done.");
    await (await project.session()).prompt("Go");
    const request = JSON.stringify(project.model.last().body.messages);
    expect(request).toContain("Guarded");
    expect(request).not.toContain("Wrong hook");
  });
});
