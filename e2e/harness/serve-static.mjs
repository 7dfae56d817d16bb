// Serves the working folder. A file's headers may stand beside it, in NAME.headers as JSON.
// /hang never answers.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url, "http://localhost");
  if (pathname === "/hang") return;
  const path = `.${decodeURIComponent(pathname).replace(/\/$/, "/index.html")}`;
  const [body, headers] = await Promise.all([path, `${path}.headers`].map((file) => readFile(file).catch(() => null)));
  response.writeHead(body ? 200 : 404, {
    "content-type": TYPES[extname(path)] ?? "text/plain",
    ...JSON.parse(headers),
  });
  response.end(body);
});
server.listen(Number(process.argv[2]), "127.0.0.1", () => console.log(String(server.address().port)));
process.stdin.resume().on("end", () => process.exit());
