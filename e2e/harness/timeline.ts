/** What the tests of timelines share. */
import { once } from "node:events";
import { createServer } from "node:http";
import type { Home } from "./home";

const KIND = /^(\w+_(?:anomaly|mismatch|instability|jank|issue))\b.*$/gm;

/** A result's anomalies, a line each. */
export const anomaliesIn = (text: string) => text.match(KIND) ?? [];

/** A busy machine can make any task long, and that is then no false alarm. */
export const withoutJank = (lines: string[]) => lines.filter((line) => !line.startsWith("main_thread_jank"));

/** Starts a server that answers late: with a picture of 600x300 if asked for one, else with text. */
export async function slowServer(home: Home, ms: number) {
  const server = createServer((request, response) => {
    const picture = request.url.endsWith(".svg");
    const headers = { "content-type": picture ? "image/svg+xml" : "text/plain", "access-control-allow-origin": "*" };
    const body = picture ? '<svg xmlns="http://www.w3.org/2000/svg" width="600" height="300"/>' : "late";
    setTimeout(() => response.writeHead(200, headers).end(body), ms);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  home.defer(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
