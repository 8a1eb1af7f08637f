import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, expect, test } from "vitest";
import { useHost } from "../../support/host.ts";
import { http, manifest, mcp, schemaId, skill } from "./packages.ts";

// This server is also OpenCode's proxy, so it sees a request for any other host too, and forwards none.
const wanted: string[] = [];
const proxy = createServer((request, response) => {
  wanted.push(request.url);
  response.writeHead(502).end();
}).on("connect", (request, socket) => {
  wanted.push(request.url);
  socket.on("error", () => {}).end("HTTP/1.1 502 Bad Gateway\r\n\r\n");
});
await once(proxy.listen(0, "127.0.0.1"), "listening");
afterAll(() => proxy.close().closeAllConnections());
const url = `http://127.0.0.1:${proxy.address().port}`;
const host = useHost({ env: { HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: "127.0.0.1" } });

test("5.2 and 7.2.1 no schema is fetched, whether known, unknown or foreign", async () => {
  const plugin = (name, $schema, servers) => ({
    "plugin.json": manifest({ name, $schema }),
    "mcp.json": servers,
    "skills/s/SKILL.md": skill("s"),
  });
  const project = await host.project({
    plugins: {
      known: plugin("known", schemaId("plugin"), mcp({ control: http({ url: `${url}/control` }) })),
      later: plugin("later", schemaId("plugin", "9.0.0"), mcp({})),
      foreign: plugin("foreign", `${url}/plugin.schema.json`, mcp({})),
      mixed: plugin("mixed", schemaId("plugin"), mcp({}, { $schema: `${url}/mcp.schema.json` })),
    },
  });
  await project.mcp();
  const skills = (await project.skills()).map(({ id }) => id).filter((id) => id.endsWith(":s"));
  expect(skills.sort()).toEqual(["known:s", "mixed:s"]);
  // The control server shows that requests are seen.
  expect(new Set(wanted)).toEqual(new Set(["/control"]));
});
