import { readFileSync } from "node:fs";
import { checkout } from "../host/checkout.ts";
import type { Location } from "../host/location.ts";
import { type Model, startModel } from "../host/model.ts";
import { newProject, throwawayFolder } from "../host/profile.ts";
import { type Server, startServer } from "../host/server.ts";
import type { Session } from "../host/session.ts";
import { until } from "../host/until.ts";
import type { Cost } from "./cli.ts";
import { measureGrowth } from "./growth.ts";
import { madeUpMarketplace } from "./plugins.ts";
import { type Rows, timed } from "./timing.ts";

interface Scene {
  readonly project: Location;
  readonly session: Session;
  readonly model: Model;
}

type Task = (scene: Scene) => Promise<unknown>;

const turn: Task = ({ session }) => session.prompt("Hello");

const slashCommands = [
  "plugin-0:run src",
  "plugin-0:skill-0 src",
  "agent-plugins",
  "agent-plugins-manage list",
  "agent-plugins-style plugin-0:terse",
  "agent-plugins-monitors start",
  "agent-plugins-monitors stop",
  "agent-plugins-lsp",
  "agent-plugins-export",
];

/** Each is a whole turn: a request, the call, and a request with its result. */
const toolCalls: Record<string, [tool: string, input: object]> = {
  "read, which one hook matches": ["read", { path: "opencode.json" }],
  skill: ["skill", { id: "plugin-0:skill-0" }],
  get_available_skills: ["get_available_skills", { query: "slow queries" }],
  read_skill_file: ["read_skill_file", { skill: "plugin-0:skill-0", path: "SKILL.md" }],
  run_skill_script: ["run_skill_script", { skill: "plugin-0:skill-0", script: "run.sh" }],
  subagent: ["subagent", { agent: "plugin-0:reader", description: "Read", prompt: "Read" }],
  agent_plugins_manage: ["agent_plugins_manage", { action: "list" }],
};

/** Each runs in a project that is loaded, and in a session of its own. */
const tasks: Record<string, Task> = {
  "later turn": turn,
  ...Object.fromEntries(slashCommands.map((line) => [`/${line}`, typing(line)])),
  ...Object.fromEntries(Object.entries(toolCalls).map(([label, call]) => [`tool ${label}`, calling(...call)])),
};

/** The real OpenCode with a model that answers at once. The peak is the whole server's, up to the end of that task. */
export function measureHost(): Promise<Rows> {
  return measureGrowth(async function* (plugins): AsyncIterable<[string, Cost]> {
    const [home, model] = [throwawayFolder(), await startModel()];
    const adapter = { package: checkout, options: optionsFor(plugins) };
    const starts: [label: string, plugins: object[], later: typeof tasks][] = [
      ["first turn, no adapter", [], { "later turn, no adapter": turn }],
      ["first turn, nothing cached", [adapter], {}],
      ["first turn", [adapter], tasks],
    ];
    try {
      for (const [label, entries, later] of starts) {
        const server = await startServer({ home });
        try {
          const project = newProject(server, { ...model.config, plugins: entries });
          const ms = await timed(async () => turn({ project, model, session: await project.session() }));
          yield [label, { ms, peakMb: peakOf(server) }];
          for (const [name, task] of Object.entries(later)) {
            const scene = { project, model, session: await project.session() };
            yield [name, { ms: await timed(() => task(scene)), peakMb: peakOf(server) }];
          }
        } finally {
          await server.stop();
        }
      }
    } finally {
      await model.stop();
    }
  });
}

function optionsFor(plugins: number): object {
  const trusted = { hooks: { trusted: true }, monitors: { trusted: true } };
  return {
    discovery: { paths: [madeUpMarketplace(plugins)] },
    components: { mcp: false },
    plugins: Object.fromEntries(Array.from({ length: plugins }, (_, index) => [`plugin-${index}`, trusted])),
  };
}

function typing(line: string): Task {
  const [name = "", ...words] = line.split(" ");
  return ({ session }) => session.command(name, words.join(" "));
}

function calling(tool: string, input: object): Task {
  return async ({ project, session, model }) => {
    model.script({ tool, input });
    const ended = session.prompt("Go", { answer: "once" });
    if (tool === "agent_plugins_manage") await approve(project, session);
    await ended;
    const [result] = model.last().toolResults;
    if (!result || /^\{\s*"error"/.test(result)) throw new Error(`The call of ${tool} failed: ${result}`);
  };
}

async function approve(project: Location, session: Session): Promise<void> {
  const [form] = await until("the question", async () => {
    const forms = await project.request<{ id: string }[]>("GET", "/form");
    return forms.length > 0 && forms;
  });
  await session.request("POST", `/form/${form?.id}/reply`, { answer: { q0: "Yes, run it" } });
}

/** Only Linux tells another process's peak. */
function peakOf({ pid }: Server): number {
  const status = process.platform === "linux" ? readFileSync(`/proc/${pid}/status`, "utf8") : "";
  return Number(/^VmHWM:\s*(\d+)/m.exec(status)?.[1]) / 1024;
}
