/** The agent on desktop Compose, behind the real adb. No figure here is a phone's. */
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { Agent, expect } from "../harness";
import { APP, Phone, test } from "../harness/android";
import { figure, median, percentile } from "./figures";

const ROUNDS = 40;

/** Stands in front of the agent, and notes how long it takes over each request. */
async function timeAgent(home, port: number) {
  const answers = [];
  const server = createServer({ noDelay: true }, (bridge) => {
    const agent = connect({ port, host: "127.0.0.1", noDelay: true });
    let [asked, chunks] = [0, []];
    bridge.on("data", () => {
      [asked, chunks] = [performance.now(), []];
    });
    agent.on("data", (chunk) => {
      if (chunks.push(chunk) === 1) answers.push({ ms: performance.now() - asked, chunks });
    });
    bridge.pipe(agent).pipe(bridge);
    for (const socket of [bridge, agent]) socket.on("error", () => socket.destroy());
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  home.defer(() => server.close());
  return { port: server.address().port, answers };
}

function readMs({ chunks }) {
  const bytes = Buffer.concat(chunks);
  return JSON.parse(bytes.subarray(4, 4 + bytes.readUInt32BE()).toString()).readMs;
}

test("a screen of 1,000 composables", async ({ home, user }) => {
  const phone = await Phone.plug(home);
  const { port, answers } = await timeAgent(home, (await phone.launch("catalogue")).port);
  phone.put({ [`sockets/layout-delta.1.${APP}`]: String(port) });
  await Agent.start(home, { env: { LD_TARGET: "android" } });
  // Any page of the extension can ask as the view does, and this one asks nothing by itself.
  const page = await user.panel();
  const ask = async (method: string, params: object) => {
    const { ms, result, fault } = await page.evaluate(
      async (call) => {
        const start = performance.now();
        const { result, fault } = await chrome.runtime.sendMessage({ method: "hub", params: call });
        const ms = performance.now() - start;
        return {
          ms,
          fault,
          result: { ...result, parts: result?.parts?.map(({ node }) => node.ref), image: result?.image?.length },
        };
      },
      { method, params },
    );
    expect(fault).toBeUndefined();
    return { ...result, added: ms - (answers.at(-1)?.ms ?? 0) };
  };
  await expect.poll(async () => (await ask("device.list", {})).devices).toHaveLength(1);
  const [{ session }] = (await ask("device.list", {})).devices;
  let known = await ask("device.capture", { session });
  const { parts } = known;
  expect(parts.length).toBeGreaterThan(1000);
  figure("UI thread: the first read of 1,000 nodes, in a cold JVM", readMs(answers.at(-1)), "ms");

  const samples = { read: [], override: [], changed: [], unchanged: [], bytes: [] };
  for (let round = -ROUNDS; round < ROUNDS; round++) {
    const edits = [{ ref: parts[3], delta: { dx: 50 + round, dy: 0, dw: 0, dh: 0 } }];
    const override = await ask("device.override", { session, edits });
    known = await ask("device.capture", { session, tree: known.tree, picture: known.picture });
    const again = await ask("device.capture", { session, tree: known.tree, picture: known.picture });
    expect(known.image).toBeGreaterThan(0);
    if (round < 0) continue;
    samples.read.push(readMs(answers.at(-1)));
    samples.override.push(override.added);
    samples.changed.push(known.added);
    samples.unchanged.push(again.added);
    samples.bytes.push(again.image ?? 0);
  }
  figure("UI thread: reading 1,000 nodes, median", median(samples.read), "ms", { under: 16 });
  figure("UI thread: reading 1,000 nodes, 95th percentile", percentile(samples.read, 95), "ms", { under: 16 });
  figure("Added from the view to the agent and back: an override", median(samples.override), "ms", { under: 10 });
  figure("  a capture of 1,000 nodes, unchanged", median(samples.unchanged), "ms", { under: 10 });
  figure("  a capture of 1,000 nodes, with a new tree and picture", median(samples.changed), "ms", { under: 10 });
  figure("Picture bytes sent for an unchanged screen", Math.max(...samples.bytes), "bytes", { under: 0 });
});
