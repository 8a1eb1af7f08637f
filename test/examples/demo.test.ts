import { join } from "node:path";
import { expect, test } from "vitest";
import { checkout } from "../../scripts/host/checkout.ts";
import { run } from "../support/cli.ts";
import { tempDir } from "../support/files.ts";

/** What `npm start` runs once it has built, as if typed in `directory`. */
function demo(directory, ...paths) {
  const args = ["--import", "tsx", "scripts/demo.ts", ...paths];
  return run(process.execPath, args, checkout, { ...process.env, INIT_CWD: directory });
}

test("lists each kind of component in the examples, with the hello server connected", async () => {
  const { status, stdout, stderr } = await demo(checkout);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  for (const name of [
    "hello:greet",
    "changelog:draft",
    "house-style:rule-typescript",
    "/review:file",
    "review:reader",
  ]) {
    expect(stdout).toContain(`\n  ${name} `);
  }
  expect(stdout).toContain("MCP servers (1)\n  hello-greeter  connected\n");
});

test("takes paths from where npm was run, in place of the examples", async () => {
  const directory = tempDir({ "my plugins/mine/commands/go.md": "Go." });
  const { status, stdout } = await demo(directory, "my plugins");
  expect(status).toBe(0);
  expect(stdout).toContain("/mine:go");
  expect(stdout).not.toContain("hello");
});

test("fails on a path that does not exist", async () => {
  const directory = tempDir();
  const { status, stderr } = await demo(directory, "absent");
  expect(status).toBe(1);
  expect(stderr).toContain(`${join(directory, "absent")} does not exist.`);
});
