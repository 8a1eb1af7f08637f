import { invalidHeadersReason, invalidUrlReason } from "../../engine/http.ts";
import { compact } from "../../engine/values.ts";
import type { RemoteConfig, ServerFields } from "../../generated/catalog.ts";
import { type Draft, type PluginReader, positionOf } from "../components/reader.ts";

/** Headers that the client writes to speak HTTP and MCP, which a configured one must not displace. */
const protocolHeaders =
  /^(?:accept|connection|content-length|content-type|host|last-event-id|transfer-encoding|mcp-(?:session-id|protocol-version|method|name))$/i;

export function remoteConfig(draft: Draft<ServerFields>, plugin: PluginReader): RemoteConfig | undefined {
  const { url = "", headers = {}, oauth, oauthOff, oauthResource } = draft.fields;
  const invalid = (target: string, reason: string): undefined =>
    plugin.refuse(
      "mcp/invalid",
      positionOf(draft, target),
      `\`${target}\` ${reason}, so the server is refused.`,
      `Correct \`${target}\`, or the value that it uses.`,
    );

  const urlReason = invalidUrlReason(url);
  if (urlReason) return invalid("url", urlReason);
  const headersReason = invalidHeadersReason(headers);
  if (headersReason) return invalid("headers", headersReason);

  const { hostname, origin } = new URL(url);
  if (!isHostAllowed(hostname, draft, plugin)) return undefined;
  if (oauthResource !== undefined && ![url, origin].map(comparable).includes(comparable(oauthResource))) {
    const message = "This server wants OAuth tokens for a resource other than itself, which OpenCode cannot request.";
    return plugin.refuse(
      "mcp/oauth-resource",
      positionOf(draft, "oauthResource"),
      message,
      "Configure it in OpenCode with a token.",
    );
  }

  const sent = Object.entries(headers).filter(([name]) => !protocolHeaders.test(name));
  return compact({
    type: "remote",
    url,
    headers: sent.length > 0 ? Object.fromEntries(sent) : undefined,
    oauth: oauthOff ? false : oauth,
  });
}

/** The host of a URL as its plugin wrote it, unless a variable has a say in it. */
export function literalHost(url = ""): Pick<URL, "host" | "hostname"> | undefined {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  return parsed?.host && !/[$%]/.test(parsed.host) ? parsed : undefined;
}

export function isHostAllowed(hostname: string, draft: Draft<ServerFields>, plugin: PluginReader): boolean {
  const hosts = plugin.loading.settings.policy?.mcp?.remoteHosts;
  if (!hosts || hosts.some((host) => host.toLowerCase() === hostname)) return true;
  const message = "This server's host is not in `policy.mcp.remoteHosts`, so it is refused.";
  const remedy = "Add the host to that list to load it.";
  return plugin.refuse("policy/remote-hosts", positionOf(draft, "url"), message, remedy) ?? false;
}

function comparable(url: string): string {
  return (URL.canParse(url) ? new URL(url).href : url).replace(/\/$/, "");
}
