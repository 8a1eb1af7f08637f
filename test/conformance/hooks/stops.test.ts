// How long a stop hook that keeps objecting can keep a turn going, in its vendor's program and in OpenCode.
import { beforeAll, expect, test } from "vitest";
import { installClaudeCode, installCodex } from "../../../scripts/host/install.ts";
import { call, shell } from "../../opencode/plugins.ts";
import { useHost } from "../../support/host.ts";
import { inClaudeCode, inCodex, inOpenCode } from "./programs.ts";

const host = useHost();
beforeAll(() => void [installClaudeCode(), installCodex()], 600_000);

const objecting = (format, ...steps) => ({ format, events: ["Stop"], blocks: 20, steps: () => steps });
const stopsOf = ({ records }) => records.map(({ stdin }) => stdin.stop_hook_active);
const continued = (times) => [false, ...Array(times).fill(true)];

test("Claude Code's limit of 8 starts again when the model uses a tool", async () => {
  const turn = (tool) => objecting("claude", "One.", "Two.", "Three.", tool);
  expect(stopsOf(await inClaudeCode(turn(call("Bash", { command: "true" }))))).toEqual(continued(3 + 8));
  expect(stopsOf(await inOpenCode(host, turn(shell("true"))))).toEqual(continued(3 + 8));
});

test("the user's own limit counts the whole turn", async () => {
  const turn = { ...objecting("claude", "One.", shell("true"), "Two.", shell("true")), stopLimit: 2 };
  expect(stopsOf(await inOpenCode(host, turn))).toEqual(continued(2));
});

test("Codex has no limit, but here a turn that uses no tool is ended", async () => {
  expect(stopsOf(await inCodex(objecting("codex")))).toEqual(continued(20));
  expect(stopsOf(await inOpenCode(host, objecting("codex", "One.", shell("true"))))).toEqual(continued(1 + 8));
});
