// Installs the development dependencies unless they match the lockfile. Plain JavaScript: it runs before tsx exists.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const root = new URL("..", import.meta.url);

function lockedPackages(name) {
  const file = new URL(name, root);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).packages : {};
}

// npm writes this record last, so an interrupted install has none.
const installed = lockedPackages("node_modules/.package-lock.json");
const isCurrent = Object.entries(lockedPackages("package-lock.json")).every(
  ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
);

if (!isCurrent) {
  console.error("Installing the development dependencies...");
  execSync("npm install --include=dev --no-save --ignore-scripts --no-audit --no-fund --loglevel=error", {
    cwd: root,
    stdio: ["ignore", process.stderr, process.stderr],
  });
}
