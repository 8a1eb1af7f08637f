import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { tempDir, under } from "../support/files.ts";
import { marketplace, plugin, repository, skill, teammateOf, user } from "./world.ts";

test("a remote entry installs at its pin, and an update follows the entry", async () => {
  const me = user();
  const upstream = repository(under("plugins/p", plugin("p")));
  const second = upstream.commit(under("plugins/p", plugin("p", { version: "2.0.0" })));
  upstream.commit(under("plugins/p", plugin("p", { version: "3.0.0" })));
  const listing = (sha) =>
    marketplace("team", [
      { name: "listed", source: { source: "git-subdir", url: upstream.url, path: "plugins/p", ref: "main", sha } },
    ]);
  const market = repository(listing(upstream.first));

  await me.json("marketplace", "add", market.url);
  await me.json("install", "listed@team");
  expect(me.pins().p).toMatchObject({
    version: "1.0.0",
    source: upstream.url,
    subdirectory: "plugins/p",
    commit: upstream.first,
  });
  expect((await me.json("outdated")).outdated).toEqual([]);

  market.commit(listing(second));
  await me.json("marketplace", "remove", "team");
  expect((await me.json("outdated")).outdated).toMatchObject([
    { name: "p", latest: { version: "2.0.0", commit: second } },
  ]);
  await me.json("update", "p");
  expect(me.pins().p).toMatchObject({ version: "2.0.0", commit: second });
});

test("the command that discovery names for a remote entry installs it", async () => {
  const upstream = repository({ "extra/s/SKILL.md": skill() });
  const entry = { name: "far", source: { source: "url", url: upstream.url }, skills: ["./extra"] };
  const me = user({ files: under(".agents/plugins/m", marketplace("m", [entry])) });
  const [{ remedy }] = (await me.json("inspect")).diagnostics;
  await me.json(...remedy.replace("Run: oc-agent-plugins ", "").split(" "));
  expect(await me.skills()).toEqual(["far:s"]);
});

test("an entry that cannot be fetched is refused with its kind, and runs nothing", async () => {
  const me = user();
  const entries = [
    { name: "a", source: { source: "npm", package: "a" } },
    { name: "b", source: { source: "command", command: "touch ran" } },
    { name: "c", source: { source: "url", url: "ext::sh -c touch% ran" } },
    { name: "d", source: { source: "url", url: repository(plugin("d")).url, ref: "--upload-pack=touch ran" } },
    { name: "e", source: "../outside" },
  ];
  await me.json("marketplace", "add", tempDir(marketplace("m", entries)));
  expect(await me.error("install", "a@m")).toContain('"package"');
  expect(await me.error("install", "b@m")).toContain('"command"');
  expect(await me.error("install", "c@m")).toContain("Only a folder or");
  expect(await me.error("install", "d@m")).toContain("is not a Git ref");
  expect(await me.error("install", "e@m")).toContain("leads outside");
  expect(me.state()).toEqual({});
});

test("marketplaces are added, listed, searched, updated and removed", async () => {
  const me = user();
  const entry = (name, description, keywords) => ({
    name,
    description,
    keywords,
    source: { source: "github", repo: `o/${name}` },
  });
  const entries = [
    entry("notes", "Review notes \u001b[2J"),
    entry("review", "Looks at code"),
    entry("lint", "Résumé checks", ["review"]),
  ];
  const market = repository(marketplace("team", entries));
  const found = async (...words) => (await me.json("search", ...words)).results.map(({ id }) => id);

  expect(await me.text("search", "x")).toContain("marketplace add");
  await me.json("marketplace", "add", market.url);
  expect((await me.json("marketplace", "list")).marketplaces).toEqual([
    { name: "team", source: market.url, commit: market.first, plugins: 3 },
  ]);
  expect(await found("REVIEW")).toEqual(["review@team", "lint@team", "notes@team"]);
  expect(await found("resume", "review")).toEqual(["lint@team"]);
  expect(await me.text("search", "notes")).not.toContain("\u001b");
  expect(await me.error("install", "review")).toContain('Did you mean "review@team"?');
  expect(await me.error("install", "review@taem")).toContain('Did you mean "team"?');
  expect(await me.error("marketplace", "add", tempDir(marketplace("Team", entries)))).toContain(market.url);
  expect(await me.error("marketplace", "add", tempDir(marketplace("../x", entries)))).toContain(
    "cannot be a marketplace's name",
  );
  expect(await me.error("marketplace", "add", tempDir(plugin("p")))).toContain("has no marketplace.json");

  market.commit(marketplace("team", [entry("fresh")]));
  await me.json("marketplace", "update");
  expect(await found()).toEqual(["fresh@team"]);
  await me.json("marketplace", "remove", "team");
  expect(await found()).toEqual([]);
});

test("dependencies come along, once each, and a missing one is reported", async () => {
  const me = user();
  const folderOf = (name, dependencies) => under(name, plugin(name, { dependencies }));
  const listing = (name, ...names) =>
    marketplace(
      name,
      names.map((each) => ({ name: each, source: `./${each}` })),
    );
  const right = tempDir({ ...listing("right", "c"), ...folderOf("c") });
  await me.json("marketplace", "add", right);
  await me.json(
    "marketplace",
    "add",
    tempDir({
      ...listing("team", "a", "b", "c"),
      ...folderOf("a", ["b", "gone"]),
      ...folderOf("b", ["a", { name: "c", marketplace: "right" }]),
      ...folderOf("c"),
    }),
  );
  const { packages, diagnostics } = await me.json("install", "a@team");
  expect(packages).toMatchObject([
    { name: "a" },
    { name: "b", requiredBy: "a" },
    { name: "c", requiredBy: "b", source: right },
  ]);
  expect(diagnostics).toContainEqual(
    expect.objectContaining({
      message: expect.stringContaining("gone"),
      remedy: expect.stringContaining("marketplace add"),
    }),
  );
});

test("an entry that could hold a secret stays out of the lockfile, and is still restored", async () => {
  const me = user();
  const mcpServers = {
    api: { type: "http", url: "https://example.com/mcp", headers: { Authorization: "Bearer s3cret" } },
  };
  const market = repository({
    ...marketplace("m", [{ name: "p", source: "./p", headers: { a: "s3cret" }, mcpServers }]),
    "p/README.md": "",
  });
  expect(
    JSON.stringify([await me.json("install", market.url), await me.json("list"), await me.json("info", "p")]),
  ).not.toContain("s3cret");
  expect(readFileSync(me.lockfile, "utf8")).not.toContain("s3cret");

  market.commit(marketplace("m", []));
  const teammate = teammateOf(me);
  await teammate.json("install", "--frozen");
  expect((await teammate.json("inspect")).plugins[0].components.mcp).toMatchObject([{ id: "p-api" }]);
});

test("a dependency that loads from elsewhere is not reported as missing", async () => {
  const me = user({ home: tempDir(under(".agents/plugins/base", plugin("base"))) });
  expect((await me.json("install", tempDir(plugin("p", { dependencies: ["base"] })))).diagnostics).toEqual([]);
});
