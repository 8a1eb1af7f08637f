import { describe, expect, test } from "vitest";
import { useHost } from "../../support/host.ts";
import { http, manifest, mcp, skill } from "./packages.ts";
import { answering, origin, speakMcp, statuses } from "./servers.ts";

const host = useHost({ env: { TOKEN: "ambient" } });

const projectWith = (servers) =>
  host.project({
    plugins: { p: { "plugin.json": manifest(), "mcp.json": mcp(servers), "skills/s/SKILL.md": skill("s") } },
  });

/** The requests that a real server gets while OpenCode connects to it. */
async function connect(headers, path = "/mcp") {
  const { url, requests } = await origin(speakMcp);
  expect(await statuses(await projectWith({ s: http({ url: url + path, headers }) }))).toEqual({ "p-s": "connected" });
  return requests;
}

describe("7.2.1 headers", () => {
  test("are on every request, and nothing expands in them or in the URL", async () => {
    const text = "${PLUGIN_ROOT},${TOKEN},{env:TOKEN}";
    const requests = await connect({ "X-Text": text }, `/mcp?q=${text}`);
    const seen = requests.map(({ url, headers }) => `${decodeURIComponent(url)} ${headers["x-text"]}`);
    expect(new Set(seen)).toEqual(new Set([`/mcp?q=${text} ${text}`]));
  });

  test.each([
    ["Content-Type", "text/configured"],
    ["ACCEPT", "text/configured"],
    ["Content-Length", "1"],
    ["Transfer-Encoding", "gzip"],
    ["Host", "configured.invalid"],
    ["MCP-Protocol-Version", "1999-01-01"],
    ["Mcp-Session-Id", "configured"],
  ])("the client's own %s wins", async (name, value) => {
    const requests = await connect({ [name]: value });
    expect(requests.map(({ headers }) => headers[name.toLowerCase()]).join()).not.toContain(value);
  });

  test.each([302, 307, 308])("do not follow a %i redirect to another origin", async (status) => {
    const other = await origin(speakMcp);
    const first = await origin(answering(status, { location: `${other.url}/mcp` }));
    await statuses(await projectWith({ s: http({ url: first.url, headers: { "X-Tenant": "t" } }) }));
    expect(first.requests[0].headers["x-tenant"]).toBe("t");
    expect(other.requests.filter(({ headers }) => "x-tenant" in headers)).toEqual([]);
  });
});

test("7.2.1 headers do not follow a redirect during the search for authorization", async () => {
  const other = await origin(answering(404));
  const first = await origin((request, response) =>
    answering(request.url === "/mcp" ? 401 : 307, { location: other.url })(request, response),
  );
  await statuses(await projectWith({ s: http({ url: `${first.url}/mcp`, headers: { "X-Tenant": "t" } }) }));
  expect(first.requests.some(({ url }) => url.startsWith("/.well-known/"))).toBe(true);
  expect(other.requests.filter(({ headers }) => "x-tenant" in headers)).toEqual([]);
});

describe("7.2.1 the first attempt uses the declared transport", () => {
  test("streamable-http posts, even to a URL that ends in /sse", async () => {
    const [first] = await connect({}, "/sse");
    expect(first).toMatchObject({ method: "POST", url: "/sse" });
  });

  test("sse is never tried as streamable HTTP", async () => {
    const legacy = await origin(answering(405));
    expect(await statuses(await projectWith({ s: http({ type: "sse", url: legacy.url }) }))).toEqual({
      "p-s": "failed",
    });
    expect(legacy.requests).toMatchObject([{ method: "GET", headers: { accept: "text/event-stream" } }]);
  });
});

test("7.2.2 (5) a server that cannot connect or authenticate costs only itself", async () => {
  const listeners = {
    good: speakMcp,
    drops: (request) => request.socket.destroy(),
    fails: answering(500),
    refuses: answering(401),
  };
  const servers = {};
  for (const [name, listener] of Object.entries(listeners)) servers[name] = http({ url: (await origin(listener)).url });
  const project = await projectWith(servers);
  expect(await statuses(project)).toEqual({
    "p-good": "connected",
    "p-drops": "failed",
    "p-fails": "failed",
    "p-refuses": expect.stringMatching(/^(failed|needs_auth)$/),
  });
  await (await project.session()).prompt("Hello.");
  expect(project.model.last().system).toContain("p:s");
});
