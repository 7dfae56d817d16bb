import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "../../harness";
import { keyringAt, turnOnHTTP } from "../../harness/port";

const run = promisify(execFile);
const INSPECTOR = fileURLToPath(new URL("node_modules/.bin/mcp-inspector", import.meta.url));

const admits = async ({ url, token }: { url: string; token: string }) =>
  (await fetch(url, { method: "POST", headers: { Authorization: `Bearer ${token}` } })).status !== 401;

test("the MCP Inspector lists and calls the tools, over stdio and over HTTP", async ({ home }) => {
  const { url, token } = await turnOnHTTP(home);
  const targets = [
    [home.binary, "mcp", "-e", `LD_HOME=${home.env.LD_HOME}`],
    [url, "--transport", "http", "--header", `Authorization: Bearer ${token}`],
  ];
  for (const target of targets) {
    const inspect = async (...args: string[]) =>
      JSON.parse((await run(INSPECTOR, ["--cli", ...target, "--method", ...args], { env: home.env })).stdout);
    expect((await inspect("tools/list")).tools.map(({ name }) => name)).toContain("page_map");
    expect((await inspect("tools/call", "--tool-name", "status")).content[0].text).toContain(
      `pid ${(await home.status()).pid}`,
    );
  }
});

test("the token is kept in a real Secret Service, which the hub never needs", async ({ home }) => {
  const keyring = keyringAt(home, "bus");
  const address = keyring.DBUS_SESSION_BUS_ADDRESS;
  const env = { ...home.env, ...keyring, XDG_RUNTIME_DIR: join(home.dir, "runtime") };
  mkdirSync(env.XDG_RUNTIME_DIR, { mode: 0o700 });
  const start = (program: string, ...args: string[]) => {
    const child = spawn(program, args, { env });
    home.defer(() => child.kill());
    return child;
  };
  await once(start("dbus-daemon", "--session", "--nofork", "--print-address", `--address=${address}`).stdout, "data");
  start("gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets").stdin.end("a password");
  const owned = [
    "--session",
    "--print-reply",
    "--dest=org.freedesktop.DBus",
    "/",
    "org.freedesktop.DBus.NameHasOwner",
    "string:org.freedesktop.secrets",
  ];
  await expect.poll(async () => (await run("dbus-send", owned, { env })).stdout).toContain("true");

  const door = await turnOnHTTP(home, keyring);
  expect(await admits(door)).toBe(true);
  expect(door.stdout).toContain("The token is in the keyring");
  expect(existsSync(join(home.env.LD_HOME, "token"))).toBe(false);

  const away = { env: keyringAt(home) };
  await home.run(["stop"]);
  await home.run(["call", "status"], away);
  expect(await admits(door)).toBe(true);
  expect(await home.run(["token"], away)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("is in the keyring, which cannot be read"),
  });
});

test("with a keyring that hangs, the token goes into a file", async ({ home }) => {
  const silent = createServer().listen(join(home.dir, "stalled"));
  home.defer(() => silent.close());
  await once(silent, "listening");
  const door = await turnOnHTTP(home, keyringAt(home, "stalled"));
  expect(door.stdout).toContain("The token is in the file");
  expect(await admits(door)).toBe(true);
});
