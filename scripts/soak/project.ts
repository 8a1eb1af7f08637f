import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "../host/environment.ts";
import type { Location } from "../host/location.ts";
import type { Model } from "../host/model.ts";
import type { Session } from "../host/session.ts";
import { until } from "../host/until.ts";
import { markOf, writeKit, writeRules } from "./plugins.ts";
import type { Rig } from "./rig.ts";

/** All the text that reached each of them during a visit. */
export type Traces = Readonly<Record<"model" | "user" | "programs", string>>;

const secretVariable = (index: number): string => `SOAK_SECRET_${index}`;

/** One server has one environment, so every project's secret is in it. */
export function secretsOf(projects: number): Environment {
  return Object.fromEntries(
    Array.from({ length: projects }, (_, index) => [secretVariable(index), `secret-${markOf(index)}`]),
  );
}

/** A directory whose plugins have the same names as every other's, and texts and options of their own. */
export class Project {
  readonly location: Location;
  readonly plugins: string;
  private readonly log: string;

  constructor(
    private readonly rig: Rig,
    private readonly model: Model,
    readonly index: number,
    settings: object = {},
  ) {
    const userConfig = { colour: `option-${markOf(index)}`, token: { env: secretVariable(index) } };
    const kit = { hooks: { trusted: true }, monitors: { trusted: true }, configuration: { userConfig } };
    this.location = rig.location(`project-${index}`, { ...settings, plugins: { kit } }, model.config);
    this.plugins = join(this.location.directory, ".agents", "plugins");
    this.log = join(this.location.directory, "programs.log");
    writeFileSync(join(this.location.directory, "read.log"), "A line.");
    this.write(markOf(index));
  }

  write(mark: string): void {
    writeKit(this.plugins, "kit", mark);
    if (!this.rig.isControl) writeRules(this.plugins, mark);
    writeFileSync(this.log, "");
  }

  /** Uses every component, and leaves the monitor running. */
  async visit(session: Session): Promise<Traces> {
    const { location, model, rig } = this;
    await session.command("agent-plugins-style", "kit:plain");
    await session.command("agent-plugins-monitors", "start kit");
    const earlier = model.requests.length;
    model.script([
      { tool: "shell", input: { command: "echo $SOAK" } },
      { tool: "read", input: { path: "read.log" } },
      { tool: "get_available_skills", input: { query: "loose" } },
    ]);
    await session.command("kit:go");
    const programs = (): string => readFileSync(this.log, "utf8");
    if (!rig.isControl) await until("the monitor to start", () => programs().includes("monitor-"));
    const shown = async (): Promise<string> => JSON.stringify(await Promise.all([session.messages(), session.inbox()]));
    if (!rig.isControl) await until("the hook's notice", async () => (await shown()).includes("notice-"));
    return {
      model: JSON.stringify(model.requests.slice(earlier).map(({ body }) => body)),
      user: (await shown()) + JSON.stringify(await Promise.all([location.skills(), location.agents()])),
      programs: programs(),
    };
  }
}
