import type {
  AgentInfo,
  CommandInfo,
  McpServer,
  PermissionRequest,
  PluginInfo,
  SessionCreateInput,
  SessionInfo,
  SkillInfo,
} from "@opencode/client";
import { adapterId } from "./checkout.ts";
import type { Server } from "./server.ts";
import { Session } from "./session.ts";
import { until } from "./until.ts";

/** OpenCode's view of one directory. Its lists are empty while plugins load, so each of these waits for that. */
export class Location {
  constructor(
    readonly server: Server,
    readonly directory: string,
  ) {}

  plugins(): Promise<PluginInfo[]> {
    return until(`the plugins of ${this.directory}`, async () => {
      const plugins = await this.request<PluginInfo[]>("GET", "/plugin");
      return plugins.length > 0 && plugins;
    });
  }

  /** `{ status: "active" }` when all is well, and nothing when OpenCode did not get as far as the adapter's id. */
  async adapterState(): Promise<PluginInfo["state"] | undefined> {
    return (await this.plugins()).find(({ id }) => id === adapterId)?.state;
  }

  skills(): Promise<SkillInfo[]> {
    return this.list("/skill");
  }

  commands(): Promise<CommandInfo[]> {
    return this.list("/command");
  }

  agents(): Promise<AgentInfo[]> {
    return this.list("/agent");
  }

  /** The MCP servers, once none is still connecting. */
  mcp(): Promise<McpServer[]> {
    return until("the MCP servers to connect", async () => {
      const servers = await this.list<McpServer>("/mcp");
      return servers.every(({ status }) => status.status !== "pending") && servers;
    });
  }

  /** The permission prompts that are open now. */
  permissionRequests(): Promise<PermissionRequest[]> {
    return this.request("GET", "/permission/request");
  }

  /** A new session. It has a title, which spares the model a request for one. */
  async session(input: SessionCreateInput = {}): Promise<Session> {
    const body = { title: "Scripted", location: { directory: this.directory }, ...input };
    const { id } = await this.server.request<SessionInfo>("POST", "/session", body);
    return new Session(this, id);
  }

  /** Runs the plugins' cleanup and stops the MCP servers. The next request loads the directory afresh. */
  unload(): Promise<void> {
    return this.request("DELETE", "/debug/location");
  }

  /** Calls an endpoint that takes the directory in its query. */
  request<T = void>(method: string, path: string): Promise<T> {
    return this.server.request(method, `${path}?location[directory]=${encodeURIComponent(this.directory)}`);
  }

  private async list<T>(path: string): Promise<T[]> {
    await this.plugins();
    return this.request("GET", path);
  }
}
