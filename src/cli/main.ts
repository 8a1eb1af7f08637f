import { execute } from "./execute.ts";
import { layoutFor } from "./terminal.ts";

const { argv, env, stdout } = process;
const reply = await execute(argv.slice(2), { directory: process.cwd(), env }, layoutFor(stdout, env));

// Setting the status, instead of exiting, lets a long report drain into a pipe.
process.exitCode = reply.exitCode;
process[reply.stream]
  .on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may leave early.
    if (error.code !== "EPIPE") throw error;
  })
  .write(`${reply.text}\n`);
