import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";
import { builtCli } from "../../scripts/host/checkout.ts";
import { until } from "../../scripts/host/until.ts";
import { shellWord } from "../../src/catalog/remedies/shell-word.ts";

/** Runs the CLI on a pseudo-terminal of no size, through util-linux's `script`. `question` marks each question. */
export function onTerminal(args: readonly string[], cwd: string, env: NodeJS.ProcessEnv, question = "[y/N]") {
  const line = `exec ${[process.execPath, builtCli, ...args].map(shellWord).join(" ")}`;
  const child = spawn("script", ["-qec", line, "/dev/null"], { cwd, env: { ...env, NO_COLOR: "1" } });
  onTestFinished(() => void child.kill());
  const closed = once(child, "close");
  let screen = "";
  let asked = 0;
  child.stdout.setEncoding("utf8").on("data", (text) => {
    screen += text.replaceAll("\r\n", "\n");
  });
  return {
    /** Waits for the next question, and types `keys` after `meanwhile` has run. */
    async answer(keys: string, meanwhile = () => {}) {
      asked++;
      await until("a question", () => screen.split(question).length > asked);
      meanwhile();
      child.stdin.write(keys);
    },
    end: async () => ({ status: (await closed)[0], screen }),
  };
}
