import { execute } from "./execute.ts";
import { hasFlag } from "./parse.ts";
import { layoutFor, terminalFor } from "./terminal.ts";

const { argv, env, stdin, stdout, stderr } = process;
const words = argv.slice(2);

// The first signal lets the command stop Git and clear up; the second ends the process.
const interruption = new AbortController();
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => interruption.abort());

const terminal = hasFlag(words, "--json") ? undefined : terminalFor(stdin, stderr, env);
const reply = await execute(
  words,
  { directory: process.cwd(), env, terminal, signal: interruption.signal },
  layoutFor(stdout, env),
);

// Setting the status, instead of exiting, lets a long report drain into a pipe.
process.exitCode = reply.exitCode;
process[reply.stream]
  .on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may leave early.
    if (error.code !== "EPIPE") throw error;
  })
  .write(`${reply.text}\n`);
