// A web server for one test file: a folder, and whatever a test adds to it.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const WEB = fileURLToPath(new URL("../..", import.meta.url));
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".png": "image/png" };

/** `routes` maps a path to a body, or to a function that answers. `requests` lists the paths asked for. */
export async function serve(folder = join(WEB, "dist")) {
  const routes = new Map();
  const requests = [];
  const server = createServer(async (request, response) => {
    const asked = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
    const path = asked.endsWith("/") ? `${asked}index.html` : asked;
    requests.push(path);
    const body = routes.get(path) ?? (await readFile(join(folder, path)).catch(() => undefined));
    if (typeof body === "function") return body(response, request);
    response.writeHead(body === undefined ? 404 : 200, {
      "content-type": TYPES[extname(path)] ?? "application/octet-stream",
      "content-length": Buffer.byteLength(body ?? ""),
      "cache-control": "no-store",
      "access-control-allow-origin": "*",
    });
    response.end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const close = () => server.close().closeAllConnections();
  return { origin: `http://127.0.0.1:${server.address().port}`, routes, requests, close };
}
