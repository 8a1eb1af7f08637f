import { execFileSync, execSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "./checkout.ts";
import { homeFolders } from "./environment.ts";

/** A program from npm that is too big to be a dependency. */
interface Tool {
  readonly name: string;
  readonly package: string;
  readonly version: string;
  /** The program, relative to its package. */
  readonly binary: string;
  /** The package's own script that puts the binary for this platform in place. */
  readonly installer?: string;
  /** The installer downloads the binary itself, so npm need not fetch every variant that fits the platform. */
  readonly fetchesBinary?: boolean;
}

/** The oldest release that the adapter works on, with gaps. */
export const oldestOpenCode = "2.1.2";

/** Returns the path of OpenCode's binary. `OPENCODE_VERSION` tries the tests or the demo on another release. */
export function installOpenCode(version = process.env.OPENCODE_VERSION || "2.2.5"): string {
  return installTool({
    name: "opencode",
    package: "@opencode/cli",
    version,
    binary: "bin/opencode.exe",
    installer: "postinstall.mjs",
    fetchesBinary: true,
  });
}

/** Returns the path of Claude Code's binary. `CLAUDE_CODE_VERSION` picks another release. */
export function installClaudeCode(version = process.env.CLAUDE_CODE_VERSION || "2.1.358"): string {
  return installTool({
    name: "claude-code",
    package: "@anthropic-ai/claude-code",
    version,
    binary: "bin/claude.exe",
    installer: "install.cjs",
  });
}

/** Returns the path of Codex's launcher, which is a script for Node. `CODEX_VERSION` picks another release. */
export function installCodex(version = process.env.CODEX_VERSION || "0.177.4"): string {
  return installTool({ name: "codex", package: "@openai/codex", version, binary: "bin/codex.js" });
}

/** Returns the path of the `plugins` installer, which is a script for Node. */
export function installPluginsCli(): string {
  return installTool({ name: "plugins", package: "plugins", version: "1.3.4", binary: "dist/index.js" });
}

/** Returns the path of the tool's binary in `.tools/<name>-<version>/`, a folder that is either whole or absent. */
function installTool(tool: Tool): string {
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
  // The optional packages are one binary per platform variant.
  const optional = tool.fetchesBinary ? "--omit=optional" : "--include=optional";
  execSync(`npm install --prefix . --ignore-scripts ${optional} --no-audit --no-fund --loglevel=error`, {
    cwd: folder,
    stdio: ["ignore", "ignore", "inherit"],
  });
  if (!tool.installer) return;
  // The installer tries the binary, which must not touch the user's own profile.
  execFileSync(process.execPath, [join(folder, "node_modules", tool.package, tool.installer)], {
    cwd: folder,
    env: { ...process.env, ...homeFolders(join(folder, "home")) },
    stdio: ["ignore", "ignore", "inherit"],
  });
}
