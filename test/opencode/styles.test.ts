import { expect, test } from "vitest";
import { Session } from "../../scripts/host/session.ts";
import { until } from "../../scripts/host/until.ts";
import { promptCost } from "../../src/cli/packages/cost.ts";
import { load } from "../conformance/loading.ts";
import { useHost } from "../support/host.ts";
import { answerTo, delegate, markdown, named, report } from "./plugins.ts";

const host = useHost();
const keeps = "keep-coding-instructions: true";
const styles = {
  "output-styles/terse.md": markdown(`description: Few words\n${keeps}`, "TERSE STYLE"),
  "output-styles/warm.md": markdown(`name: Very warm\n${keeps}`, "WARM STYLE"),
  "output-styles/tutor.md": markdown("description: Teaches", "TUTOR STYLE"),
};
const forced = (text) => ({ "output-styles/house.md": markdown(`force-for-plugin: true\n${keeps}`, text) });
const plugins = named("demo", styles);
const selecting = (selected) => ({ components: { styles: { selected } } });
const style = (session, text = "") => answerTo(session, "agent-plugins-style", text);
const stylesIn = ({ body }) => JSON.stringify(body).match(/[A-Z]+(?= STYLE)/g) ?? [];

async function used(project, session) {
  await (session ?? (await project.session())).prompt("Go.");
  return stylesIn(project.model.last());
}

test("a style is listed, selected for one session, kept through a reload and cleared", async () => {
  const project = await host.project({ plugins });
  const session = await project.session();
  expect(await style(session)).toMatch(/demo:terse kept Few words demo:tutor \(held\) replaced.*has no style/);
  expect(await style(session, "demo:none")).toContain("No style is named demo:none");
  expect(await style(session, "demo:Very warm")).toBe("This session's style is demo:Very warm.");
  expect(project.model.requests).toEqual([]);

  project.model.script(delegate("general"));
  await session.prompt("Go.");
  const [first, , last] = project.model.requests;
  expect(project.model.requests.map(stylesIn)).toEqual([["WARM"], [], ["WARM"]]);
  expect([last.system, last.user]).toEqual([first.system, ["Go."]]);
  expect(await used(project)).toEqual([]);

  await project.unload();
  expect(await used(project, session)).toEqual(["WARM"]);
  expect(await style(session, "clear")).toBe("This session has no style.");
  expect(await used(project, session)).toEqual([]);
});

test("a fork starts with its origin's style, and then has its own", async () => {
  const project = await host.project({ plugins });
  const session = await project.session();
  await style(session, "demo:terse");
  await session.prompt("Go.");
  const fork = new Session(project, (await session.request("POST", "/fork", {})).id);
  expect(await used(project, fork)).toEqual(["TERSE"]);
  await style(session, "demo:Very warm");
  expect(await used(project, fork)).toEqual(["TERSE"]);
  await style(fork, "clear");
  expect([await used(project, fork), await used(project, session)]).toEqual([[], ["WARM"]]);
});

test("a style that drops the coding instructions is held back until the settings allow it", async () => {
  const project = await host.project({ plugins, options: selecting("demo:tutor") });
  const session = await project.session();
  expect(await style(session, "demo:tutor")).toContain("plugins.demo.components.styles.allowSystemReplacement");
  expect(await used(project, session)).toEqual([]);
  expect(await report(project)).toContain("selects demo:tutor, which is held back");
});

test("replacement takes the base prompt alone, and never an agent's own", async () => {
  const project = await host.project({
    plugins: named("demo", { ...styles, "skills/s/SKILL.md": markdown("description: SKILL LISTING") }),
    files: { "AGENTS.md": "PROJECT INSTRUCTIONS" },
    options: { components: { styles: { allowSystemReplacement: true } } },
    config: { agents: { mine: { mode: "primary", system: "OWN PROMPT" } } },
  });
  const session = await project.session();
  await session.prompt("Go.");
  const plain = project.model.last().system;
  await style(session, "demo:tutor");
  await session.prompt("Go.");
  const { system } = project.model.last();
  const [replacement, rest] = system.split("TUTOR STYLE");
  expect(replacement).toBe("Output style demo:tutor:\n");
  expect(plain.endsWith(rest)).toBe(true);
  expect(system).not.toContain(plain.slice(0, 80));
  for (const kept of ["PROJECT INSTRUCTIONS", "SKILL LISTING"]) expect(rest).toContain(kept);

  await session.request("POST", "/compact", {});
  await until("the compaction", () => project.model.requests.length > 2);
  await session.wait();
  expect(project.model.requests[2].system).toBe(system);

  const own = await project.session({ agent: "mine" });
  await style(own, "demo:tutor");
  await own.prompt("Go.");
  expect(project.model.last().system).toMatch(/^OWN PROMPT.*TUTOR STYLE/s);
});

test("the first forced style beats every selection", async () => {
  const project = await host.project({
    plugins: { ...named("a", forced("FIRST STYLE")), ...named("b", forced("SECOND STYLE")), ...plugins },
    options: selecting("demo:terse"),
  });
  const session = await project.session();
  expect(await style(session, "demo:terse")).toMatch(/not selected.*a:house, which its plugin forces/);
  await style(session, "clear");
  expect(await used(project, session)).toEqual(["FIRST"]);
  expect(await report(project)).toContain("since a:house is forced first");
});

test("the settings' style is where a session starts, and what clear returns to", async () => {
  const project = await host.project({ plugins, options: selecting("demo:terse") });
  const session = await project.session();
  await style(session, "demo:Very warm");
  expect([await used(project, session), await used(project)]).toEqual([["WARM"], ["TERSE"]]);
  await style(session, "clear");
  expect(await used(project, session)).toEqual(["TERSE"]);
});

test("of the enabled plugins that select a style, the first wins, also over the global setting", async () => {
  const project = await host.project({
    plugins: { ...named("a", styles), ...named("b", styles), ...named("c", styles) },
    options: {
      ...selecting("c:terse"),
      plugins: { a: { enabled: false, ...selecting("terse") }, b: selecting("Very warm"), c: selecting("c:terse") },
    },
  });
  expect(await used(project)).toEqual(["WARM"]);
  expect(await report(project)).toContain("`plugins.c.components.styles.selected` has no effect");
});

test("only the style that sessions start with counts towards the prompt's cost", () => {
  const cost = (files, options = {}) => promptCost([load(named("p", files).p, { options }).plugin]).tokens;
  expect([cost(styles), cost(styles, selecting("p:terse")), cost(styles, selecting("p:tutor"))]).toEqual([0, 3, 0]);
  expect(cost({ ...styles, ...forced("x".repeat(400)) }, selecting("p:terse"))).toBe(100);
});
