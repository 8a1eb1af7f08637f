// Starts the real OpenCode in a throwaway profile with the adapter, and prints what it lists.
import { existsSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { printable } from "../src/report/text.ts";
import { inventory } from "./demo/inventory.ts";
import { checkout } from "./host/checkout.ts";
import { Location } from "./host/location.ts";
import { startServer } from "./host/server.ts";

// npm runs a script in the package's root, and keeps the user's own directory in INIT_CWD.
const requested = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD ?? "", path));
const paths = requested.length > 0 ? requested : [join(checkout, "docs", "examples")];

const home = realpathSync(mkdtempSync(join(tmpdir(), "oc-demo-")));
process.once("exit", () => rmSync(home, { recursive: true, force: true, maxRetries: 3 }));
process.once("SIGINT", () => process.exit(130));

try {
  await show();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}

async function show(): Promise<void> {
  const missing = paths.find((path) => !existsSync(path));
  if (missing) throw new Error(`${missing} does not exist. Usage: npm start [-- <plugin, marketplace or folder>...]`);

  const config = { plugins: [{ package: checkout, options: { discovery: { paths } } }] };
  writeFileSync(join(home, "opencode.json"), JSON.stringify(config));
  const server = await startServer({ home });
  try {
    const location = new Location(server, home);
    const state = await location.adapterState();
    if (state?.status !== "active") throw new Error(`The adapter is not active: ${state?.error ?? "it did not load."}`);
    console.log(`The adapter is active in OpenCode, with the plugins in ${paths.join(", ")}\n`);
    console.log(await inventory(location, process.stdout.columns ?? 120));
  } finally {
    await server.stop();
    const output = server.stderr().trim();
    if (output) console.error(`\n${output.split("\n").map(printable).join("\n")}`);
  }
}
