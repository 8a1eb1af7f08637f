// Runs every sample of this folder: plugin files in, catalog and diagnostics out. docs/adding-a-format.md has the shape.
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { sheetsOf } from "../../scripts/generate/compile.ts";
import { formats } from "../../src/generated/formats.ts";
import { briefly, sandbox } from "../catalog/sandbox.ts";
import { under } from "../support/files.ts";

const folder = new URL(".", import.meta.url);
const suites = readdirSync(folder)
  .filter((name) => name.endsWith(".yaml"))
  .map((name) => [name, parse(readFileSync(new URL(name, folder), "utf8"))]);

function load({ files, settings = {}, env }) {
  const box = sandbox(under("p", files));
  return { box, catalog: box.load({ paths: [box.path("p")], options: settings, env }) };
}

/** The keys of `actual` that `expected` names, with null for an absent one. Beneath those keys, all must match. */
function keysNamed(actual, expected = {}) {
  return Object.fromEntries(Object.keys(expected).map((key) => [key, actual[key] ?? null]));
}

function viewOf(plugin, expected = {}) {
  const kinds = Object.entries(plugin.components).filter(([, list]) => list.length > 0);
  const components = kinds.map(([kind, list]) => [
    kind,
    list.map((component, index) => keysNamed(component, expected.components?.[kind]?.[index] ?? { id: "" })),
  ]);
  return { ...keysNamed(plugin, expected), components: Object.fromEntries(components) };
}

describe.each(suites)("%s", (_, samples) => {
  test.each(samples.map((sample) => [sample.title, sample]))("%s", (_, sample) => {
    const { box, catalog } = load(sample);
    const views = catalog.plugins.map((plugin, index) =>
      JSON.parse(
        JSON.stringify(viewOf(plugin, sample.plugins[index]))
          .replaceAll(plugin.dataDirectory, "<DATA>")
          .replaceAll(box.path("project"), "<PROJECT>")
          .replaceAll(box.path("p"), "<ROOT>"),
      ),
    );

    const messages = catalog.diagnostics.map(({ rule, message }) => `${rule}: ${message}\n`).join("");
    expect.soft(briefly(catalog, box.path("p")).sort(), messages).toEqual((sample.diagnostics ?? []).toSorted());
    expect.soft(views).toEqual(sample.plugins.map((plugin) => ({ components: {}, ...plugin })));
    expect(catalog.diagnostics.filter(({ severity, remedy }) => severity === "error" && !remedy)).toEqual([]);
  });
});

test("every row fires in some sample", () => {
  const catalogs = suites.flatMap(([, samples]) => samples.map((sample) => load(sample).catalog));
  const fired = new Set(
    catalogs.flatMap(({ trace, diagnostics }) => [...trace, ...diagnostics].map(({ rule }) => rule)),
  );
  const rows = formats
    .flatMap(({ tables }) => Object.values(tables))
    .flatMap((table) => [
      ...(table.locate.rules ?? []),
      ...sheetsOf(table).flatMap(({ fields, rules }) => [...fields, ...rules]),
    ]);

  expect([...new Set(rows.map(({ id }) => id))].filter((id) => !fired.has(id))).toEqual([]);
});
