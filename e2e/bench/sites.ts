/** Four real pages, from 82 elements to 49,000, served from this machine. */
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { fileURLToPath } from "node:url";
import type { Home } from "../harness";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const DOCS = here("../../.cache/python-docs");
const FOLDERS = {
  todo: here("node_modules/todomvc/examples/react"),
  lte: here("node_modules/admin-lte"),
  py: `${DOCS}/html`,
};
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

const TODOS = ["Buy milk", "Walk the dog", "Write the report", "Call the bank", "Water the plants"];
/** The app keeps its list in storage, so every load starts from the same five items. */
const SEED = `<script>localStorage.setItem("react-todos", ${JSON.stringify(
  JSON.stringify(TODOS.map((title, id) => ({ id: `t${id}`, title, completed: false }))),
)})</script>`;

export async function serveSites(home: Home) {
  execFileSync("sh", [here("need-docs.sh"), DOCS], { stdio: "inherit" });
  const server = createServer(async (request, response) => {
    const [, site, ...path] = normalize(new URL(request.url, "http://localhost").pathname).split("/");
    let body: Buffer | string | null = await readFile(join(FOLDERS[site] ?? DOCS, ...path)).catch(() => null);
    const type = TYPES[extname(path.at(-1) ?? "")];
    if (body && type === "text/html" && site !== "py") {
      body = String(body).replace(/<link[^>]*href="https?:[^>]*>/g, "");
      if (site === "todo") body = body.replace("<body>", `<body>${SEED}`);
    }
    response.writeHead(body ? 200 : 404, type ? { "content-type": type } : {}).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  home.defer(() => server.close().closeAllConnections());
  const base = `http://127.0.0.1:${server.address().port}`;
  return {
    todo: `${base}/todo/index.html`,
    dashboard: `${base}/lte/index3.html`,
    stdtypes: `${base}/py/library/stdtypes.html`,
    contents: `${base}/py/contents.html`,
  };
}
