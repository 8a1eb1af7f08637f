import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { layoutFor } from "../../src/cli/terminal.ts";
import { runCli } from "../support/cli.ts";

const words = (line) => line.split(" ").filter(Boolean);

test.each([
  ["version", `${manifest.version}\n`],
  ["--version", `${manifest.version}\n`],
  ["", "Usage: oc-agent-plugins <command>"],
  ["-h", "Usage: oc-agent-plugins <command>"],
  ["help inspect", "oc-agent-plugins inspect ./my-plugin"],
  ["inspect a b --help", "--no-agent-plugins"],
  ["setup --help", "Usage: oc-agent-plugins setup"],
])("`%s` answers on stdout", async (line, text) => {
  expect(await runCli(words(line))).toEqual({ status: 0, stdout: expect.stringContaining(text), stderr: "" });
});

test.each([
  ["version --json", { version: manifest.version }],
  ["--json --version", { version: manifest.version }],
  ["help --json", { command: "oc-agent-plugins", help: expect.stringContaining("Commands:") }],
  ["inspect --help --json", { command: "inspect", help: expect.stringContaining("--project DIR") }],
])("`%s` prints one object", async (line, expected) => {
  expect(JSON.parse((await runCli(words(line))).stdout)).toEqual(expected);
});

test.each([
  ["inpsect", 'Unknown command "inpsect". Did you mean "inspect"?'],
  ["ver", 'Did you mean "version"?'],
  ["constructor", 'Unknown command "constructor". Run'],
  ["help stup", 'Did you mean "setup"?'],
  ["inspect --verbos", 'Unknown flag "--verbos". Did you mean "--verbose"?'],
  ["inspect --no-skils", 'Did you mean "--no-skills"?'],
  ["inspect --project", "--project needs a value"],
  ["inspect --project --verbose", "--project needs a value"],
  ["inspect --project absent", "--project must name a folder"],
  ["inspect --verbose=no", "--verbose takes no value"],
  ["--verbose inspect", 'A command must come before "--verbose"'],
  ["setup now", 'Unexpected argument "now"'],
])("`%s` fails with its cause, as text and as JSON", async (line, cause) => {
  const error = expect.stringContaining(cause);
  expect(await runCli(words(line))).toEqual({ status: 1, stdout: "", stderr: error });
  const { stderr, ...rest } = await runCli([...words(line), "--json"]);
  expect({ ...rest, stderr: JSON.parse(stderr) }).toEqual({ status: 1, stdout: "", stderr: { error, exitCode: 1 } });
});

test.each([
  [{ isTTY: true, columns: 100 }, {}, "\x1b[31mx\x1b[0m", 100],
  [{ isTTY: true, columns: 100 }, { NO_COLOR: "1" }, undefined, 100],
  [{ isTTY: true, columns: 0 }, { TERM: "dumb" }, undefined, 80],
  [{ isTTY: false }, {}, undefined, undefined],
])("the stream %o with %o sets colour and width", (stream, env, painted, width) => {
  const layout = layoutFor(stream, env);
  expect([layout.style?.("bad", "x"), layout.width]).toEqual([painted, width]);
});
