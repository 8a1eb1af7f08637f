import manifest from "../../package.json" with { type: "json" };

const [command = "help"] = process.argv.slice(2);

if (command === "version" || command === "--version") {
  console.log(manifest.version);
} else if (command === "help" || command === "--help") {
  console.log(`${manifest.description}\n\nUsage: ${manifest.name} help | version`);
} else {
  console.error(`Unknown command. Run "${manifest.name} help".`);
  process.exitCode = 1;
}
