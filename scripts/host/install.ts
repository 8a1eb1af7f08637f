import { execFileSync, execSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "./checkout.ts";
import { homeFolders } from "./environment.ts";

/** A program from npm that is too big to be a dependency. */
export interface Tool {
  readonly name: string;
  readonly package: string;
  readonly version: string;
  /** The program, relative to its package. */
  readonly binary: string;
  /** The package's own script that fetches the binary for this platform. */
  readonly installer: string;
}

/** Returns the path of OpenCode's binary. `OPENCODE_VERSION` tries the tests or the demo on another release. */
export function installOpenCode(version = process.env.OPENCODE_VERSION || "2.2.5"): string {
  return installTool({
    name: "opencode",
    package: "@opencode/cli",
    version,
    binary: "bin/opencode.exe",
    installer: "postinstall.mjs",
  });
}

/** Returns the path of the tool's binary in `.tools/<name>-<version>/`, a folder that is either whole or absent. */
export function installTool(tool: Tool): string {
  const tools = join(checkout, ".tools");
  const folder = join(tools, `${tool.name}-${tool.version}`);
  const binary = join(folder, "node_modules", tool.package, tool.binary);
  if (existsSync(binary)) return binary;

  console.error(`Installing ${tool.package} ${tool.version} into ${folder}...`);
  mkdirSync(tools, { recursive: true });
  const staging = mkdtempSync(join(tools, ".partial-"));
  try {
    download(tool, staging);
    // Another process may have finished first.
    if (!existsSync(binary)) {
      rmSync(folder, { recursive: true, force: true });
      renameSync(staging, folder);
    }
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
  return binary;
}

function download(tool: Tool, folder: string): void {
  const manifest = { private: true, dependencies: { [tool.package]: tool.version } };
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  // The optional packages are one binary per platform variant, of which the installer fetches only the one that fits.
  execSync("npm install --prefix . --ignore-scripts --omit=optional --no-audit --no-fund --loglevel=error", {
    cwd: folder,
    stdio: ["ignore", "ignore", "inherit"],
  });
  // The installer tries the binary, which must not touch the user's own profile.
  execFileSync(process.execPath, [join(folder, "node_modules", tool.package, tool.installer)], {
    cwd: folder,
    env: { ...process.env, ...homeFolders(join(folder, "home")) },
    stdio: ["ignore", "ignore", "inherit"],
  });
}
