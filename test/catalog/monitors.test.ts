import { expect, onTestFinished, test } from "vitest";
import { under } from "../support/files.ts";
import { sandbox } from "./sandbox.ts";

test("on Windows a monitor stays held whatever the trust, and the report says why", () => {
  const { load } = sandbox(
    under("project/.agents/plugins/p", {
      ".claude-plugin/plugin.json": { name: "p" },
      "monitors/monitors.json": '[{ "name": "m", "command": "tail -f log", "description": "d" }]',
    }),
  );
  const { platform } = process;
  onTestFinished(() => void Object.defineProperty(process, "platform", { value: platform }));
  Object.defineProperty(process, "platform", { value: "win32" });

  const { plugins, diagnostics } = load({ options: { plugins: { p: { monitors: { trusted: true } } } } });
  expect(plugins).toMatchObject([{ status: "partial", components: { monitors: [{ id: "p:m", held: true }] } }]);
  expect(diagnostics).toMatchObject([{ rule: "monitors/platform", message: expect.stringContaining("Windows") }]);
});
