/** What the tests of timelines share. */
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { expect } from "@playwright/test";
import type { Agent } from "./agent";
import type { Home } from "./home";

const KIND = /^(\w+_(?:anomaly|mismatch|instability|jank|issue))\b.*$/gm;

export const idIn = (text: string) => /\btl\w{6}\b/.exec(text)[0];

/** A tab is open to the agent once the hub knows whose page it shows. */
export const reached = (agent: Agent) => expect.poll(() => agent.call("session_list")).toContain("localhost");

/** A result's anomalies, a line each. */
export const anomaliesIn = (text: string) => text.match(KIND) ?? [];

/** A busy machine can make any task long, and that is then no false alarm. */
export const withoutJank = (lines: string[]) => lines.filter((line) => !line.startsWith("main_thread_jank"));

/** Playwright brings one for its own pages. */
function iconFont() {
  const folder = new URL("../node_modules/playwright-core/lib/vite/traceViewer/", import.meta.url);
  return readFileSync(
    new URL(
      readdirSync(folder).find((name) => name.endsWith(".ttf")),
      folder,
    ),
  );
}

/** Starts a server that answers late: with a picture of 600x300 or a font of icons if asked for one, else with text. */
export async function slowServer(home: Home, ms: number) {
  const server = createServer((request, response) => {
    const picture = request.url.endsWith(".svg");
    const headers = { "content-type": picture ? "image/svg+xml" : "text/plain", "access-control-allow-origin": "*" };
    const body = picture ? '<svg xmlns="http://www.w3.org/2000/svg" width="600" height="300"/>' : "late";
    setTimeout(() => response.writeHead(200, headers).end(request.url.endsWith(".ttf") ? iconFont() : body), ms);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  home.defer(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
