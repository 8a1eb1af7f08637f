import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { cleanEnvironment } from "../../../scripts/host/environment.ts";
import { startPeerModel } from "../../../scripts/host/peer-models.ts";
import { runClaudeCode, runCodex } from "../../../scripts/host/peers.ts";
import { mcpServer, on } from "../../hooks/support.ts";
import { allowAll } from "../../opencode/plugins.ts";
import { tempDir, under } from "../../support/files.ts";

// Each program runs one turn with the same plugin, and returns what its hooks were given.
// A turn has `format`, `events`, `steps` (a function of the project's folder) and perhaps `blocks` and `stopLimit`.

const recorder = fileURLToPath(new URL("recorder.js", import.meta.url));
const projectFiles = { "old.txt": "one\ntwo\n" };

function recordingPlugin({ format, events, blocks = 0 }) {
  const log = join(tempDir({ log: "" }), "log");
  const command = `"${process.execPath}" "${recorder}" "${log}" ${blocks}`;
  return {
    files: {
      [`.${format}-plugin/plugin.json`]: { name: "p", version: "1.0.0" },
      "hooks/hooks.json": { hooks: Object.fromEntries(events.map((event) => [event, on(command)])) },
      ".mcp.json": { mcpServers: { "my-tools": mcpServer[".mcp.json"].tools } },
    },
    records: () =>
      readFileSync(log, "utf8")
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
  };
}

async function peer(turn, marketplaceFiles) {
  const { files, records } = recordingPlugin(turn);
  const [home, cwd] = [tempDir(), tempDir(projectFiles)];
  execFileSync("git", ["init", "--quiet"], { cwd, env: cleanEnvironment(home) });
  const model = await startPeerModel(turn.steps(cwd));
  onTestFinished(model.stop);
  return { home, cwd, model, records, marketplace: tempDir({ ...marketplaceFiles, ...under("p", files) }) };
}

export async function inClaudeCode(turn) {
  const { home, cwd, model, records, marketplace } = await peer(turn, {
    ".claude-plugin/marketplace.json": { name: "m", owner: { name: "o" }, plugins: [{ name: "p", source: "./p" }] },
  });
  await runClaudeCode(["plugin", "install", "p", "--marketplace", marketplace], { home });
  const allowed = "Agent,Bash,Edit,Read,Write,mcp__plugin_p_my-tools";
  await runClaudeCode(["-p", "Go.", "--model", "m1", "--permission-mode", "default", "--allowedTools", allowed], {
    home,
    cwd,
    env: { ANTHROPIC_BASE_URL: model.url, ANTHROPIC_API_KEY: "unused" },
  });
  return { records: records(), directory: cwd };
}

export async function inCodex(turn) {
  const { home, cwd, model, records, marketplace } = await peer(turn, {
    ".agents/plugins/marketplace.json": {
      name: "m",
      plugins: [{ name: "p", source: { source: "local", path: "./p" } }],
    },
  });
  await runCodex(["plugin", "marketplace", "add", marketplace], { home });
  await runCodex(["plugin", "add", "p@m"], { home });
  const provider = ["-c", "model_provider=mock", "-c", `model_providers.mock={name="mock",base_url="${model.url}"}`];
  // Its sandbox does not start in every container, and only a dialog can trust a hook.
  const unattended = ["--sandbox", "danger-full-access", "--dangerously-bypass-hook-trust"];
  const approval = ["-c", "plugins.p@m.mcp_servers.my-tools.default_tools_approval_mode=approve"];
  await runCodex(["exec", ...provider, ...unattended, ...approval, "--model", "gpt-5.5", "Go."], { home, cwd });
  return { records: records(), directory: cwd };
}

export async function inOpenCode(host, turn, sessionInput) {
  const { files, records } = recordingPlugin(turn);
  const project = await host.project({
    plugins: { p: files },
    files: projectFiles,
    options: { plugins: { p: { hooks: { trusted: true, stopLimit: turn.stopLimit } } } },
    config: allowAll,
  });
  const session = await project.session(sessionInput);
  project.model.script(...turn.steps(project.directory));
  await session.prompt("Go.");
  await project.unload();
  return { records: records(), directory: project.directory };
}
