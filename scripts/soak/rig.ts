import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { writeFiles } from "../bench/plugins.ts";
import { checkout } from "../host/checkout.ts";
import type { Environment } from "../host/environment.ts";
import { Location } from "../host/location.ts";
import { throwawayFolder } from "../host/profile.ts";
import { type Server, startServer } from "../host/server.ts";
import type { Session } from "../host/session.ts";
import type { Gauges } from "./gauges.ts";

const probe = fileURLToPath(new URL("probe", import.meta.url));

/** One OpenCode with the probe, and a folder that holds its home, its temporary files and its projects. */
export class Rig {
  private gaugeSession: Promise<Session> | undefined;

  private constructor(
    readonly server: Server,
    private readonly root: string,
    readonly isControl: boolean,
  ) {}

  static async start(isControl: boolean, variables: Environment): Promise<Rig> {
    const root = throwawayFolder();
    const [home, temporary] = [join(root, "home"), join(root, "tmp")];
    for (const folder of [home, temporary]) mkdirSync(folder);
    const subject = isControl ? undefined : join(checkout, "dist", "index.js");
    const env = { ...variables, TMPDIR: temporary, SOAK_SUBJECT: subject };
    return new Rig(await startServer({ home, env }), root, isControl);
  }

  path(...parts: string[]): string {
    return join(this.root, ...parts);
  }

  location(name: string, options: object, config: object = {}): Location {
    const text = JSON.stringify({ ...config, plugins: [{ package: probe, options }] });
    return new Location(this.server, writeFiles(this.path(name), [["opencode.json", text]]));
  }

  async gauges(): Promise<Gauges> {
    this.gaugeSession ??= this.location("gauges", { isGauge: true }).session();
    const file = this.path("gauges.json");
    await (await this.gaugeSession).command("gauges", file);
    // An orphan is no longer the server's child, and is known by its command line.
    const isOurs = (line: string): boolean => Number.parseInt(line, 10) === this.server.pid || line.includes(this.root);
    const processes = execFileSync("ps", ["-A", "-ww", "-o", "ppid=,args="], { encoding: "utf8" }).split("\n");
    return {
      ...JSON.parse(readFileSync(file, "utf8")),
      "temporary files": readdirSync(this.path("tmp"), { recursive: true }).length,
      processes: processes.filter(isOurs).length,
    };
  }
}
