/** What the tests of timelines share. */
import { EventEmitter, once } from "node:events";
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

/** Calls a tool until the results, with the late news that each may bring, match. Returns them all. */
export async function gather(call: () => Promise<string>, pattern: RegExp) {
  let text = "";
  await expect.poll(async () => (text += await call())).toMatch(pattern);
  return text;
}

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

/** For a page to put first, so that what it asks of a slow server below an address comes after its first paint. */
export const tellPainted = (address: string) =>
  `<script>new PerformanceObserver(() => navigator.sendBeacon("${address}/painted")).observe({ type: "paint" })</script>`;

/**
 * Starts a server that answers late: with a picture of 600x300 or a font of icons if asked for one, else with text.
 * Within a folder, the time counts from when a page has told that folder that it is painted.
 */
export async function slowServer(home: Home, ms: number) {
  const [painted, paints] = [new Set([""]), new EventEmitter()];
  const server = createServer(async (request, response) => {
    const folder = request.url.slice(0, request.url.lastIndexOf("/"));
    if (request.url.endsWith("/painted")) {
      painted.add(folder);
      paints.emit(folder);
      return void response.end();
    }
    if (!painted.has(folder)) await once(paints, folder);
    const picture = request.url.endsWith(".svg");
    const headers = { "content-type": picture ? "image/svg+xml" : "text/plain", "access-control-allow-origin": "*" };
    const body = picture ? '<svg xmlns="http://www.w3.org/2000/svg" width="600" height="300"/>' : "late";
    setTimeout(() => response.writeHead(200, headers).end(request.url.endsWith(".ttf") ? iconFont() : body), ms);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  home.defer(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
