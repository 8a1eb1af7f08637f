import { execute, type Reply } from "./execute.ts";
import { hasFlag } from "./parse.ts";
import { layoutFor, terminalFor } from "./terminal.ts";

export { execute };

export async function main(): Promise<void> {
  const { argv, env, stdout, stderr } = process;
  const words = argv.slice(2);

  // The first signal lets the command stop Git and clear up; the second ends the process.
  const interruption = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => interruption.abort());

  const isWatched = stderr.isTTY && process.stdin.isTTY && !hasFlag(words, "--json");
  const terminal = isWatched ? terminalFor(stderr, env) : undefined;
  const caller = { directory: process.cwd(), env, terminal, signal: interruption.signal };
  let reply: Reply | undefined = await execute(words, caller, layoutFor(stdout, env));
  for (; reply; reply = await reply.next?.()) print(reply);
}

function print(reply: Reply): void {
  // Setting the status, instead of exiting, lets a long report drain into a pipe.
  process.exitCode ||= reply.exitCode;
  if (reply.text === "") return;
  process[reply.stream]
    .on("error", (error: NodeJS.ErrnoException) => {
      // A reader such as `head` may leave early.
      if (error.code !== "EPIPE") throw error;
    })
    .write(reply.text.endsWith("\n") ? reply.text : `${reply.text}\n`);
}
