/** What the hub's loopback port serves once the user turns it on. */
import { statSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import * as modern from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { Agent, expect, html, Project, test, User } from "../harness";
import { ownPort, turnOnHTTP } from "../harness/port";

const statusOf = (url: string, headers: Record<string, string>) =>
  new Promise((answered) =>
    request(url, { method: "POST", headers }, ({ statusCode }) => answered(statusCode)).end("{}"),
  );

test("old and new clients do the loop over HTTP, each in its own project, and the new one over stdio", async ({
  home,
  user,
}) => {
  const { url, token } = await turnOnHTTP(home);
  const requestInit = { headers: { Authorization: `Bearer ${token}` } };
  const [shop, blog] = await Promise.all(
    ["shop", "blog"].map((name) => new Project(home, { "index.html": html("<h1>Hi</h1>") }, name).serve("static")),
  );
  const info = { name: "Client", version: "1" };
  const [old, latest, piped] = [
    new Client(info),
    ...[0, 1].map(() => new modern.Client(info, { versionNegotiation: { mode: "auto" } })),
  ];
  const session = new StreamableHTTPClientTransport(new URL(`${url}?project=${encodeURIComponent(shop.dir)}`), {
    requestInit,
  });
  await old.connect(session);
  await latest.connect(new modern.StreamableHTTPClientTransport(new URL(url), { requestInit }));
  await piped.connect(new StdioClientTransport({ command: home.binary, env: home.env, cwd: home.dir }));
  for (const client of [old, latest, piped]) home.defer(() => client.close());
  expect([latest, piped].map((client) => client.getNegotiatedProtocolVersion())).toEqual(["2026-07-28", "2026-07-28"]);
  const call = async (client, name: string, args = {}) =>
    (await client.callTool({ name, arguments: args })).content[0].text;
  for (const client of [old, latest, piped]) {
    expect((await client.listTools()).tools.map(({ name }) => name)).toContain("wait_for_message");
    expect(await call(client, "status")).toContain("Browsers: 1");
  }

  for (const [client, project, args] of [
    [old, shop, {}],
    [latest, blog, { project: blog.dir }],
  ] as const) {
    const note = call(client, "wait_for_message", args);
    await user.open(project.url);
    const card = await user.pick("h1");
    await expect(card.getByRole("status")).toHaveAttribute("data-state", "listening");
    await user.write(`For ${project.port}`);
    const requestId = new RegExp(`^requestId: (r\\d+)\nThe user wrote: "For ${project.port}"`).exec(await note)[1];
    expect(await call(client, "reply_in_window", { requestId, text: "Seen", status: "working" })).toContain(
      "now working",
    );
  }
  await session.terminateSession();
  await expect.poll(() => home.status()).toMatchObject({ queued: 1, working: 1 });
});

test("the port refuses a missing or wrong token and another site, and keeps its number", async ({ home }) => {
  await home.run(["call", "status"]);
  expect(await statusOf(`${(await home.status()).demo}mcp`, { Authorization: "Bearer " })).toBe(404);
  const { url, token } = await turnOnHTTP(home);
  expect(statSync(join(home.env.LD_HOME, "token")).mode & 0o777).toBe(0o600);
  await home.run(["stop"]);
  await home.run(["call", "status"]);

  const Authorization = `Bearer ${token}`;
  expect(await statusOf(url, {})).toBe(401);
  expect(await statusOf(url, { Authorization: `${Authorization}x` })).toBe(401);
  expect(await statusOf(url, { Authorization, Origin: "http://shop.example.com" })).toBe(403);
  expect(await statusOf(url, { Authorization, Host: "shop.example.com:80" })).toBe(403);
  expect(await statusOf(url, { Authorization }), "let in, and then refused for its content type").toBe(415);
  expect((await turnOnHTTP(home)).token).toBe(token);
  await home.run(["setup", "--remove", "--http"]);
  expect(await statusOf(url, { Authorization })).toBe(404);
});

test("a browser with no native host pairs by code, does the loop, and can be revoked", async ({ home }) => {
  const user = await User.start(home, { setUp: false });
  await expect.poll(() => user.context.pages().at(-1).url()).toContain("welcome.html");
  const welcome = user.context.pages().at(-1);
  const enter = async (code: string) => {
    await welcome.getByLabel("Pairing code").fill(code);
    await welcome.getByRole("button", { name: "Pair", exact: true }).click();
  };
  const [code, port] = /^(\d+)-\S+/.exec((await home.run(["pair"], { env: await ownPort(home) })).stdout);
  await enter(`${port}-AAAA-BBBB-CCCC`);
  await expect(welcome.getByRole("alert")).toContainText("The code is wrong");

  // Before it has proved itself, a link can do nothing.
  const unproved = await welcome.evaluate(
    (url) =>
      new Promise((answered) => {
        const socket = new WebSocket(url);
        socket.onopen = () => socket.send('{"jsonrpc":"2.0","id":1,"method":"browser.sync","params":{"profile":"x"}}');
        socket.onmessage = ({ data }) => answered(data);
      }),
    `ws://127.0.0.1:${port}/pair`,
  );
  expect(unproved).toContain("not_allowed");

  await enter(` ${code.toLowerCase().replaceAll("-", " ")} `);
  await expect(welcome.getByRole("listitem").first()).toContainText(`Paired, on port ${port}`);
  const project = await new Project(home, { "index.html": html("<h1>Far away</h1>") }).serve("static");
  const agent = await Agent.start(home, { cwd: project.dir });
  await home.killHub();
  await user.page.bringToFront();
  await user.open(project.url);
  await user.pick("h1");
  await user.drag("h1", 0, 20);
  await user.write("Over the socket");
  const { id } = await agent.note();
  project.edit("index.html", "<h1>", '<h1 style="position: relative; top: 20px">');
  expect(await agent.reply(id)).toMatch(/^matched/);

  const asked = await welcome.evaluate(() =>
    chrome.runtime.sendMessage({ method: "hub", params: { method: "hub.stop", params: {} } }),
  );
  expect(asked.fault.code, "a paired browser can do only what a browser does").toBe("not_allowed");
  await home.run(["pair", "--revoke"]);
  await expect(welcome.locator("li code")).toHaveText("layout-delta pair");
  await expect.poll(() => home.status()).toMatchObject({ browsers: 0 });
});
