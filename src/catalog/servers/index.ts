import { sanitizeToolName } from "../../engine/tool-rules.ts";
import { compact } from "../../engine/values.ts";
import type { Server, ServerFields } from "../../generated/catalog.ts";
import type { Option } from "../components/options.ts";
import { componentOf, type Draft, type PluginReader, positionOf } from "../components/reader.ts";
import { serverId } from "../names.ts";
import { appServers } from "./apps.ts";
import { readEnvFile } from "./env-file.ts";
import { expandServer } from "./expansion.ts";
import { localConfig } from "./local.ts";
import { isHostAllowed, literalHost, remoteConfig } from "./remote.ts";
import { isSupported } from "./support.ts";
import { toolPolicy } from "./tool-policy.ts";

/** A plugin's MCP servers. `takenNames` maps each name as OpenCode sanitises it to the id that has it. */
export function readServers(
  plugin: PluginReader,
  options: ReadonlyMap<string, Option>,
  takenNames: Map<string, string>,
): Server[] {
  const declared = new Map(plugin.read("mcp").map((draft) => [draft.fields.name, draft]));
  for (const app of appServers(plugin, declared)) declared.set(app.fields.name, app);

  return [...declared.values()].flatMap((draft) => {
    const id = serverId(plugin.name, draft.fields.name);
    const server = isAllowed(id, draft, plugin) ? buildServer(id, draft, plugin, options) : undefined;
    return server && takeName(id, draft, plugin, takenNames) ? [server] : [];
  });
}

function buildServer(
  id: string,
  draft: Draft<ServerFields>,
  plugin: PluginReader,
  options: ReadonlyMap<string, Option>,
): Server | undefined {
  const { name, command, transport = command === undefined ? "http" : "stdio" } = draft.fields;
  if (!isSupported(draft, transport, plugin)) return undefined;

  const isLocal = transport === "stdio";
  // Nobody should be asked to release a server that the policy would then refuse.
  const writtenHost = isLocal ? undefined : literalHost(draft.fields.url);
  if (writtenHost && !isHostAllowed(writtenHost.hostname, draft, plugin)) return undefined;
  const expanded = expandServer(draft, isLocal, plugin, options);
  if (!expanded) return undefined;
  const server: Server = compact({
    ...componentOf(id, draft),
    name,
    transport,
    tools: toolPolicy(draft, plugin),
    inheritedEnv: isLocal ? draft.fields.inheritedEnv : undefined,
  });
  if (expanded === "held") return { ...server, held: true };

  // A server that is switched off needs no secrets.
  const filed = isLocal && !expanded.disabled ? readEnvFile({ ...draft, fields: expanded }, plugin, draft.fields) : {};
  if (!filed) return undefined;
  if (filed === "held") return { ...server, held: true };

  const secrets = [...(expanded.secrets ?? []), ...Object.values(filed)];
  const fields = { ...expanded, env: { ...filed, ...expanded.env } };
  const config = (isLocal ? localConfig : remoteConfig)({ ...draft, fields }, plugin, draft.fields);
  return (
    config && {
      ...server,
      ...compact({ secrets: secrets.length > 0 ? secrets : undefined }),
      config: compact({ ...config, disabled: expanded.disabled || undefined, timeout: expanded.timeout }),
    }
  );
}

function isAllowed(id: string, draft: Draft<ServerFields>, plugin: PluginReader): boolean {
  const allowed = plugin.loading.settings.policy?.mcp?.allow;
  if (!allowed || allowed.includes(id)) return true;
  const message = `The server ${id} is not in \`policy.mcp.allow\`, so it is refused.`;
  return plugin.refuse("policy/allow", positionOf(draft), message, "Add it to that list to load it.") ?? false;
}

function takeName(
  id: string,
  draft: Draft<ServerFields>,
  plugin: PluginReader,
  takenNames: Map<string, string>,
): boolean {
  const name = sanitizeToolName(id);
  const holder = takenNames.get(name);
  if (holder === undefined) return Boolean(takenNames.set(name, id));
  const message = `OpenCode would name the tools of ${id} like those of ${holder}, so it is refused.`;
  return plugin.refuse("mcp/name-clash", positionOf(draft), message, "Rename one of the two servers.") ?? false;
}
