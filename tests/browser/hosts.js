// The two ways to have the page. QUEENS names the command, and QUEENS_SITE the folder of the static site.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { createInterface } from "node:readline";

const QUEENS = process.env.QUEENS ?? "queens";
export const SITE = process.env.QUEENS_SITE;

export async function startServer() {
  const server = spawn(QUEENS, ["serve", "--no-open", "--port", "0", "--quiet"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [url] = await once(createInterface(server.stdout), "line");
  return { url, stop: () => server.kill() };
}

/** As plain a host as there is: the site lies under a sub-path, and the module has no media type of its own. */
export async function startStaticHost() {
  const path = "/school/class%207b/";
  const types = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };
  const host = createServer(({ url }, response) => {
    const name = url.split("?")[0].slice(path.length) || "index.html";
    if (!url.startsWith(path) || !existsSync(join(SITE, name))) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": types[extname(name)] ?? "application/octet-stream" });
    response.end(readFileSync(join(SITE, name)));
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${host.address().port}${path}`, stop: () => host.close().closeAllConnections() };
}

/** The browser that a variable names, or else the first of those on the path. */
export function browserPath(variable, ...names) {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return process.env[variable] ?? onPath.find(existsSync);
}

/** Runs a command that the page gave, through a real shell. */
export const shell = (command) =>
  execFileSync("sh", ["-c", `queens() { "$0" "$@"; }; ${command}`, QUEENS], { encoding: "utf8", maxBuffer: 2 ** 26 });
