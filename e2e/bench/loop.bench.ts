import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Agent, expect, type Home, test } from "../harness";
import { PRICING } from "../harness/pricing";
import { figure, median, percentile, timed, tokens } from "./figures";
import { launchOf, PEERS, type PeerName } from "./peers";

/** A shell waits to become the server, since Node takes longer to fork than some servers do to start. */
async function timeStart(home: Home, name: PeerName) {
  const { command, env } = launchOf(home, name);
  const server = spawn("sh", ["-c", 'echo; read go; exec "$@"', "sh", ...command], { env, cwd: home.dir });
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  const send = (message: object) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const answer = async (id: number) => {
    for (let line = ""; ; line = (await lines.next()).value) if (line.includes(`"id":${id}`)) return line;
  };
  await lines.next();
  const ms = await timed(async () => {
    server.stdin.write("\n");
    const clientInfo = { name: "bench", version: "1" };
    send({ id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } });
    await answer(1);
    send({ method: "notifications/initialized" });
    send({ id: 2, method: "tools/list" });
    expect((await answer(2)).includes("inputSchema")).toBe(true);
  });
  server.kill();
  await once(server, "exit");
  return ms;
}

test("start to tool list", async ({ home }) => {
  const samples = new Map(["layout-delta", ...PEERS].map((name) => [name, []]));
  for (let run = 0; run < 15; run++) for (const [name, times] of samples) times.push(await timeStart(home, name));
  for (const [name, times] of samples) {
    figure(`Start to tool list, ${name}`, median(times), "ms", name === "layout-delta" ? { under: 10 } : undefined);
  }
  for (const [name, args, under] of [
    ["All tools", [], 3000],
    ["--tools chat", ["--tools", "chat"], 1000],
  ] as const) {
    const { tools } = await (await Agent.start(home, { args: [...args] })).client.listTools();
    figure(`Tool list: ${name} (${tools.length})`, tokens(JSON.stringify(tools)), "tokens", { under });
  }
});

test("a note's way to the agent", async ({ user, scene, home }) => {
  const { agent, page } = await scene(PRICING.vite.files, "vite");
  const card = await user.pick(".price");
  await user.drag(".price", 0, 16);
  const field = await user.field();
  const samples = [];
  for (let run = 0; run < 60; run++) {
    const note = agent.note();
    await field.fill("Put a little more air above the price");
    await expect(card.getByRole("status")).toHaveAttribute("data-state", "listening");
    await new Promise((reached) => setTimeout(reached, 150)); // from the last letter to Enter
    samples.push(await timed(() => Promise.race([note, page.keyboard.press("Enter").then(() => note)])));
    const { id, text } = await note;
    if (run === 0) figure("A note with a drag", tokens(text), "tokens", { under: 400 });
    await agent.reply(id, "Not now.", "error");
  }
  figure("Enter to the agent's result, median", median(samples), "ms");
  figure("Enter to the agent's result, 95th percentile", percentile(samples, 95), "ms", { under: 50 });

  const { pid } = await home.status();
  const ps = (...args: string[]) => execFileSync("ps", args, { encoding: "utf8" }).trim();
  const host = ps("-o", "ppid=", "-p", String(pid)); // the browser's native host started this hub
  await new Promise((idle) => setTimeout(idle, 5000));
  for (const [name, id] of [
    ["hub", pid],
    ["MCP server", agent.pid],
    ["native host", host],
  ]) {
    figure(`Idle memory after 60 notes, ${name} (resident)`, Number(ps("-o", "rss=", "-p", String(id))) / 1024, "MB", {
      under: 20,
    });
    // The rest is the binary's own pages, which all our processes share.
    const own = /RssAnon:\s+(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1];
    figure(`Idle memory after 60 notes, ${name} (its own)`, Number(own) / 1024, "MB");
  }
});
