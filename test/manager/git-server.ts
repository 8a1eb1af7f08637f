import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** Serves a repository on loopback through Git's own backend or, if `dumb`, as plain files. Returns its URL. */
export async function serveRepository(path, { login, dumb = false } = {}) {
  const server = createServer(async (request, response) => {
    if (login && request.headers.authorization !== `Basic ${btoa(login)}`) {
      return response.writeHead(401, { "WWW-Authenticate": 'Basic realm="git"' }).end();
    }
    const url = new URL(request.url.replace("/repo.git", "/.git"), "http://127.0.0.1");
    const file = join(path, url.pathname);
    if (dumb) return existsSync(file) ? response.end(readFileSync(file)) : response.writeHead(404).end();

    const backend = spawn("git", ["http-backend"], {
      stdio: ["pipe", "pipe", "ignore"],
      env: {
        PATH: process.env.PATH,
        GIT_PROJECT_ROOT: path,
        GIT_HTTP_EXPORT_ALL: "1",
        GIT_PROTOCOL: request.headers["git-protocol"],
        PATH_INFO: url.pathname,
        QUERY_STRING: url.search.slice(1),
        REQUEST_METHOD: request.method,
        CONTENT_TYPE: request.headers["content-type"],
        HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
      },
    });
    request.pipe(backend.stdin.on("error", () => {}));
    const output = await buffer(backend.stdout);
    const split = output.indexOf("\r\n\r\n");
    const headers = Object.fromEntries(
      output
        .subarray(0, split)
        .toString()
        .split("\r\n")
        .map((line) => line.split(": ")),
    );
    response.writeHead(Number.parseInt(headers.Status ?? "200", 10), headers).end(output.subarray(split + 4));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/repo.git`;
}
