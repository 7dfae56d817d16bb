/** The agent on desktop Compose, behind the real adb. No figure here is a phone's. */
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { connect, createServer } from "node:net";
import { expect } from "../harness";
import { APP, Phone, test } from "../harness/android";
import { BINARY } from "../harness/home";
import { figure, median, percentile } from "./figures";

/** As many rounds again come first, to warm the JVM up. */
const ROUNDS = 30;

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

/** Asks through the native host, as the extension's worker does. The time ends with the answer's last byte. */
async function asBrowser(home, origin: string) {
  const host = spawn(BINARY, [origin], { env: home.env, stdio: ["pipe", "pipe", "inherit"] });
  home.defer(() => host.stdin.end());
  const messages = new EventEmitter();
  let bytes = Buffer.alloc(0);
  host.stdout.on("data", (chunk) => {
    const at = performance.now();
    for (bytes = Buffer.concat([bytes, chunk]); bytes.length >= 4 && bytes.length >= 4 + bytes.readUInt32LE(); ) {
      const message = JSON.parse(bytes.subarray(4, 4 + bytes.readUInt32LE()).toString());
      bytes = bytes.subarray(4 + bytes.readUInt32LE());
      messages.emit(message.method ?? "answer", message, at);
    }
  });
  await once(messages, "link.changed");
  const ask = async (method: string, params: object) => {
    const [body, size] = [Buffer.from(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })), Buffer.alloc(4)];
    size.writeUInt32LE(body.length);
    const start = performance.now();
    host.stdin.write(Buffer.concat([size, body]));
    const [{ result, error }, at] = await once(messages, "answer");
    return { result, fault: error, ms: at - start };
  };
  await ask("browser.sync", { profile: "bench" });
  return ask;
}

test("a screen of 1,000 composables", async ({ home, user }) => {
  const phone = await Phone.plug(home);
  const { port, answers } = await timeAgent(home, (await phone.launch("catalogue")).port);
  phone.put({ [`sockets/layout-delta.1.${APP}`]: String(port) });
  // Any page of the extension can ask as the view does, and this one asks nothing by itself.
  const page = await user.panel();
  const ways = {
    "The bridge and adb add": await asBrowser(home, page.url().replace("sidepanel.html", "")),
    "With the browser too": (method: string, params: object) =>
      page.evaluate(
        async (call) => {
          const start = performance.now();
          const answer = await chrome.runtime.sendMessage({ method: "hub", params: call });
          const ms = performance.now() - start;
          return { ...answer, ms, result: { ...answer.result, parts: undefined } };
        },
        { method, params },
      ),
  };

  const [reads, resent] = [[], []];
  for (const [name, way] of Object.entries(ways)) {
    const ask = async (method: string, params: object) => {
      const { result, fault, ms } = await way(method, params);
      expect(fault).toBeUndefined();
      return { ...result, added: ms - (answers.at(-1)?.ms ?? 0) };
    };
    const [{ session }] = (await ask("device.list", {})).devices;
    const capture = (known?) => ask("device.capture", { session, tree: known?.tree, picture: known?.picture });
    let whole = await capture();
    expect(whole.refs.length).toBeGreaterThan(1000);
    reads.push(readMs(answers.at(-1)));

    const rounds = [];
    for (let round = 0; round < 2 * ROUNDS; round++) {
      const edits = [{ ref: whole.refs[3], delta: { dx: 10 + round, dy: 0, dw: 0, dh: 0 } }];
      const override = await ask("device.override", { session, edits });
      const moved = await capture(whole);
      const still = await capture(moved);
      whole = await capture();
      expect(moved.image).toBeTruthy();
      resent.push(still.image?.length ?? 0);
      reads.push(readMs(answers.at(-1)));
      rounds.push([override, still, moved, whole].map(({ added }) => added));
    }
    ["an override", "an unchanged capture", "a move and a new picture", "a new view's first capture"].forEach(
      (what, i) => {
        const target = way === ways["The bridge and adb add"] ? { under: 10 } : undefined;
        figure(`${name}: ${what}`, median(rounds.slice(ROUNDS).map((round) => round[i])), "ms", target);
      },
    );
  }
  figure("UI thread: the first read of 1,000 nodes, in a cold JVM", reads[0], "ms");
  figure("UI thread: reading 1,000 nodes, median", median(reads.slice(ROUNDS)), "ms", { under: 16 });
  figure("UI thread: reading 1,000 nodes, 95th percentile", percentile(reads.slice(ROUNDS), 95), "ms", { under: 16 });
  figure("Picture bytes sent for an unchanged screen", Math.max(...resent), "bytes", { under: 0 });
});
