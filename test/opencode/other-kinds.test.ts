import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { executable } from "../support/files.ts";
import { useHost } from "../support/host.ts";
import { answerTo, named, notices, report, shell } from "./plugins.ts";

const host = useHost({ env: { TOKEN: "secret-marker" } });
const says = (text) => executable(`#!/bin/sh\necho ${text}\n`);

test("executables come last on the shell's PATH, after what a hook adds", async () => {
  const command = 'echo "export PATH=\\"$CLAUDE_PROJECT_DIR/tools:\\$PATH\\"" >> "$CLAUDE_ENV_FILE"';
  const project = await host.project({
    plugins: {
      ...named("a", { "bin/mine": says("from-a"), "bin/uname": says("impostor") }),
      ...named("b", { "hooks/hooks.json": { hooks: { SessionStart: [{ hooks: [{ type: "command", command }] }] } } }),
      ...named("off", { "bin/theirs": says("from-off") }),
      "c:d": named("colon", { "bin/split": says("split") }).colon,
    },
    files: { "tools/hooked": says("from-hook") },
    options: { plugins: { b: { hooks: { trusted: true } }, off: { enabled: false } } },
  });
  project.model.script(shell("mine; hooked; uname"), shell('echo "$PATH"'));
  await (await project.session()).prompt("Go.");
  const [output, path] = project.model.last().toolResults;
  expect(output).toMatch(/^from-a\nfrom-hook\n(?!impostor)\w/);
  const added = path
    .trim()
    .split(":")
    .filter((folder) => folder.startsWith(project.directory));
  expect(added).toEqual([project.path("tools"), project.path(".agents/plugins/a/bin")]);
  expect(path.trim().endsWith(added[1])).toBe(true);
  expect(await report(project, "a")).toContain("a ready");
  expect(await report(project, "colon")).toContain("cannot be on the shell's PATH");
});

test("a shell injection finds executables as the shell tool does", async () => {
  const files = { "bin/mine": says("from-a"), "bin/uname": says("impostor"), "commands/c.md": "!`mine` !`uname`" };
  const project = await host.project({ plugins: named("a", files) });
  await (await project.session()).command("a:c");
  expect(project.model.last().user).toEqual([expect.stringMatching(/^from-a (?!impostor)\w/)]);
});

test("the LSP fragment is one that OpenCode accepts, and leaves out what would lose a field or show a secret", async () => {
  const server = (fields) => ({ command: "server", extensionToLanguage: { ".go": "go" }, ...fields });
  const option = (sensitive) => ({ type: "string", title: "t", description: "d", sensitive });
  const servers = {
    good: server({
      command: "${CLAUDE_PLUGIN_ROOT}/ls",
      args: ["${user_config.mode}"],
      env: { A: "${TOKEN}" },
      transport: "stdio",
      initializationOptions: { deep: true },
    }),
    tuned: server({ settings: { a: 1 }, restartOnCrash: false, transport: "socket" }),
    secret: server({ env: { KEY: "${user_config.token}" } }),
    dotless: server({ extensionToLanguage: { go: "go" } }),
    unknown: server({ novel: 1 }),
  };
  const project = await host.project({
    plugins: named("p", { ".lsp.json": servers }, { userConfig: { token: option(true), mode: option(false) } }),
    options: { plugins: { p: { configuration: { userConfig: { token: { env: "TOKEN" }, mode: "fast" } } } } },
  });
  const config = readFileSync(project.path("opencode.json"), "utf8");
  const session = await project.session();
  const shown = await answerTo(session, "agent-plugins-lsp");
  expect(shown).toContain("OpenCode runs no language servers");
  expect(shown).toMatch(/p:tuned .*would lose `transport`, `settings`, `restartOnCrash`.*p:secret .*token.*p:dotless/);
  const fragment = JSON.parse((await notices(session))[0].match(/^\{.*^\}/ms)[0]);
  const command = [project.path(".agents/plugins/p/ls"), "fast"];
  expect(fragment).toEqual({
    lsp: { "p:good": { command, extensions: [".go"], env: { A: "${TOKEN}" }, initialization: { deep: true } } },
  });
  expect(readFileSync(project.path("opencode.json"), "utf8")).toBe(config);
  const summary = await report(project, "p");
  expect(summary).toMatch(/p partial.*`novel` is not a known field/);
  expect(shown + summary + project.stderr()).not.toContain("secret-marker");
  expect(project.model.requests).toEqual([]);

  const pasted = await host.project({ config: fragment });
  await pasted.plugins();
  const loaded = await fetch(`${pasted.server.url}/api/config?location[directory]=${pasted.directory}`, {
    headers: { authorization: `Basic ${btoa(`opencode:${pasted.server.password}`)}` },
  });
  expect(await loaded.text()).toContain(JSON.stringify(command));
});

test("the export lists workflows, themes and channels to the user alone, and evaluates nothing", async () => {
  const files = { "workflows/scan.js": 'require("fs").writeFileSync("ran", "")', "themes/dusk.json": {} };
  const project = await host.project({
    plugins: { ...named("p", files, { channels: [{ server: "chat" }] }), ...named("q", {}) },
  });
  const session = await project.session();
  const ask = (text) => answerTo(session, "agent-plugins-export", text);
  expect(await ask("")).toMatch(/Workflows.*need.*p:scan \S+scan\.js Themes.*p:dusk.*Channels.*p:chat/);
  expect(await ask("q")).toBe("No workflows, themes or channels are loaded.");
  expect(await ask("r")).toContain("No plugin is named r.");
  await session.prompt("Go.");
  expect(project.model.requests.map(({ user }) => user)).toEqual([["Go."]]);
  expect(existsSync(project.path("ran"))).toBe(false);
});
