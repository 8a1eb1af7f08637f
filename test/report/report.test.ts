import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { causeLogLine, groupCauses } from "../../src/report/causes.ts";
import { catalogReport, pluginReport } from "../../src/report/report.ts";
import { notice } from "../../src/report/summary.ts";
import { printableJson } from "../../src/report/text.ts";
import { shortPath } from "../../src/report/view.ts";

const view = { directory: "/home/me/app", home: "/home/me" };
const kinds =
  "skills commands agents rules mcp hooks restrictions styles monitors lsp executables workflows themes channels";

function plugin(name, components = {}, fields = {}) {
  return {
    name,
    format: "agent-plugins",
    root: `/home/me/.agents/plugins/${name}`,
    origin: "/home/me/.agents/plugins",
    status: "ready",
    components: { ...Object.fromEntries(kinds.split(" ").map((kind) => [kind, []])), ...components },
    ...fields,
  };
}

function warning(name, fields = {}) {
  const file = `/home/me/app/${name}/agent.md`;
  return { rule: "alias", severity: "warning", plugin: name, file, line: 4, message: "No provider.", ...fields };
}

const catalog = (plugins, diagnostics = []) => ({ plugins, diagnostics, searched: ["/home/me/.agents/plugins"] });
const many = (amount) => Array.from({ length: amount }, (_, index) => plugin(`p${index}`, { skills: [{ id: "s" }] }));

describe("a few plugins", () => {
  test("are described with their component ids and notes", () => {
    const components = {
      skills: [{ id: "hello:greet" }],
      mcp: [
        { id: "hello-api", held: true },
        { id: "hello-db", config: { disabled: true } },
      ],
      hooks: [{ event: "Stop" }, { event: "Stop" }],
    };
    const hello = plugin("hello", components, { version: "1.0.0", status: "needs-setup" });
    const diagnostics = [warning("hello", { remedy: "Map it." }), { rule: "n", severity: "info", message: "A note." }];
    expect(catalogReport(catalog([hello], diagnostics), view).split("\n")).toEqual([
      "hello 1.0.0  needs-setup",
      "  format  agent-plugins",
      "  folder  ~/.agents/plugins/hello",
      "  origin  ~/.agents/plugins",
      "  skills  hello:greet",
      "  mcp     hello-api (held), hello-db (off)",
      "  hooks   Stop x2",
      "",
      "info     A note.",
      "warning  No provider. (hello/agent.md:4)",
      "         Fix: Map it.",
      "",
      "1 plugin: 1 needs-setup. 0 errors, 1 warning.",
    ]);
  });

  test("none names the paths that were searched", () => {
    expect(catalogReport(catalog([]), view)).toBe("No plugins found in:\n  ~/.agents/plugins");
  });
});

describe("many plugins", () => {
  const plugins = [...many(200), plugin("broken", {}, { status: "rejected", origin: "/opt/more" })];
  const diagnostics = [
    { rule: "json", severity: "error", plugin: "broken", message: "Not JSON." },
    ...many(200).map(({ name }) => warning(name)),
    ...many(20).map(({ name }) => warning(name, { rule: "app", message: `App ${name} waits.` })),
    warning("p1", { severity: "info", message: "A note." }),
  ];
  const lines = catalogReport(catalog(plugins, diagnostics), view).split("\n");

  test("get an aligned row each, under their origin", () => {
    expect(lines.slice(0, 2)).toEqual(["~/.agents/plugins (agent-plugins)", "  p0    1 skill"]);
    expect(lines.slice(202, 204)).toEqual(["/opt/more (agent-plugins)", "x broken  rejected"]);
  });

  test("end with one line per cause, errors last, and then the totals", () => {
    expect(lines.slice(205)).toEqual([
      "warning  App p0 waits. (p0/agent.md:4, in p0)",
      "         And 19 more like it, in p1, p2, p3 and 16 more.",
      "warning  No provider. (p0/agent.md:4 and 199 more, in p0, p1, p2 and 197 more)",
      "error    Not JSON. (in broken)",
      "",
      "1 note not shown.",
      "",
      "x rejected     broken",
      "",
      "200 skills.",
      "201 plugins: 200 ready, 1 rejected. 1 error, 21 warnings.",
    ]);
  });

  test("fold nothing when verbose", () => {
    const report = catalogReport(catalog(plugins, diagnostics), { ...view, verbose: true });
    expect(report).toContain("A note.");
    expect(report).toContain("App p19 waits.");
  });

  test("fit the width", () => {
    const report = catalogReport(catalog(plugins, diagnostics), { ...view, width: 50 });
    expect(report.split("\n").filter((line) => line.length > 50)).toEqual([]);
  });

  test("tell marketplaces apart by their folders, however long the path", () => {
    const files = ["one/.first-plugin", "two/.first-plugin", "three/.agents/plugins"].map(
      (folder) => `/srv/${"long/".repeat(20)}${folder}/marketplace.json`,
    );
    const listed = files.map((origin, index) => plugin(`m${index}`, {}, { origin }));
    const fault = { rule: "source", severity: "error", file: files[0], line: 2, message: "No such folder." };
    const report = catalogReport(catalog([...listed, ...many(6)], [fault]), { ...view, width: 30 });
    expect(report.match(/\w+(?= \(agent-plugins\)\n {2}m)/g)).toEqual(["one", "two", "three"]);
    expect(report).toContain(`(${files[0]}:2)`);
  });

  test("can be seen one at a time", () => {
    const report = pluginReport(catalog(plugins, diagnostics), "p1", view);
    expect(report).toContain("A note.");
    expect(report).not.toContain("p2");
    expect(pluginReport(catalog(plugins, diagnostics), "absent", view)).toBeUndefined();
  });
});

test("a log line holds one cause with each plugin's remedy", () => {
  const [cause] = groupCauses([warning("a", { remedy: "Set a." }), warning("b", { remedy: "Set b." })]);
  expect(causeLogLine(cause, view)).toBe(
    "warning: No provider. (a/agent.md:4 and 1 more, in a, b) Fix: Set a. Fix: Set b.",
  );
});

test("the notice speaks only of errors and held components", () => {
  expect(notice(catalog([], [warning("a"), warning("b", { cost: "lost" })]))).toBeUndefined();
  expect(notice(catalog([], [warning("a", { severity: "error" }), warning("b", { cost: "held" })]))).toBe(
    "Agent plugins: 1 error in a; components held back in b. Run /agent-plugins for details.",
  );
});

test.each([
  ["/home/me/app", "/home/me/app", "."],
  ["/home/me/app", "/home/me/app/..notes", "..notes"],
  ["/home/me/app", "/home/me/app2/x", "~/app2/x"],
  ["/home/me/app", "/home/me2/x", "/home/me2/x"],
  ["/", "/home/me/x", "~/x"],
])("from %s, %s is shown as %s", (directory, path, shown) => {
  expect(shortPath({ ...view, directory }, path)).toBe(shown);
});

describe("a plugin's text", () => {
  const pieces = ["\x1b[2J", "\x9b", "\x07", "\x7f", "\r", "\n", "\u2028", "\u202e", "\u2066", "\u061c", "é", "a"];
  const hostile = fc.array(fc.constantFrom(...pieces), { minLength: 1 }).map((parts) => `x${parts.join("")}x`);
  const unsafe = /(?!\n)[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/u;

  function everyOutput(text, others) {
    const components = { skills: [{ id: text }], hooks: [{ event: text }] };
    const fields = { version: text, description: text, origin: `/${text}`, status: "partial" };
    const diagnostic = warning(text, { severity: "error", message: text, remedy: text });
    const found = catalog([plugin(text, components, fields), ...many(others)], [diagnostic]);
    return [catalogReport(found, view), causeLogLine([diagnostic], view), notice(found)].join("\n");
  }

  test("can neither drive a terminal nor add a line", () => {
    const property = fc.property(hostile, fc.constantFrom(0, 10), (text, others) => {
      const output = everyOutput(text, others);
      expect(output).not.toMatch(unsafe);
      expect(output.split("\n")).toHaveLength(everyOutput("plain", others).split("\n").length);
    });
    fc.assert(property, { seed: 1 });
  });

  test("is escaped in JSON, and reads back the same", () => {
    const property = fc.property(hostile, (text) => {
      expect(printableJson({ text })).not.toMatch(unsafe);
      expect(JSON.parse(printableJson({ text }))).toEqual({ text });
    });
    fc.assert(property, { seed: 1 });
  });
});
