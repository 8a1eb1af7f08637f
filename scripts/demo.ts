// Starts the real OpenCode in a throwaway profile with the adapter, and prints what it lists.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { printable } from "../src/report/text.ts";
import { inventory } from "./demo/inventory.ts";
import { checkout } from "./host/checkout.ts";
import { newProject, throwawayFolder, typedPath } from "./host/profile.ts";
import { startServer } from "./host/server.ts";

const requested = process.argv.slice(2).map(typedPath);
const paths = requested.length > 0 ? requested : [join(checkout, "docs", "examples")];

try {
  await show();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}

async function show(): Promise<void> {
  const missing = paths.find((path) => !existsSync(path));
  if (missing) throw new Error(`${missing} does not exist. Usage: npm start [-- <plugin, marketplace or folder>...]`);

  const server = await startServer({ home: throwawayFolder() });
  try {
    const location = newProject(server, { plugins: [{ package: checkout, options: { discovery: { paths } } }] });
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
