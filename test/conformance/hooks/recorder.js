// A hook that records what it is given. Given a number, it also objects to that many stops.
import { appendFileSync, readFileSync } from "node:fs";

const [log, block = 0] = process.argv.slice(2);
const stdin = JSON.parse(readFileSync(0, "utf8"));
appendFileSync(log, `${JSON.stringify({ stdin, env: process.env, directory: process.cwd() })}\n`);
if (readFileSync(log, "utf8").trim().split("\n").length <= Number(block))
  console.log(JSON.stringify({ decision: "block", reason: "Go on." }));
