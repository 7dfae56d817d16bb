import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import type { Home } from "./home";

/**
 * A TCP port that stays this test's even while nothing listens on it. It lies below those that systems
 * hand out, and other tests keep off it for as long as the UDP port of the same number is held.
 */
export async function reservePort(home: Home): Promise<number> {
  const port = randomInt(20_000, 32_000);
  const [claim, trial] = [createSocket("udp4").bind(port, "127.0.0.1"), createServer()];
  home.defer(() => claim.close());
  try {
    await once(claim, "listening");
    await once(trial.listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    if (error.code !== "EADDRINUSE") throw error;
    return reservePort(home);
  }
  await once(trial.close(), "close");
  return port;
}

/** The setting for a hub that must find its port free after a restart. Any other hub may take the usual one. */
export const ownPort = async (home: Home) => ({ LD_SERVER_PORT: String(await reservePort(home)) });

/** The setting for a keyring at a socket in the home, where by default there is none. */
export const keyringAt = (home: Home, socket = "none") => ({
  DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(home.dir, socket)}`,
});

/** Turns on MCP over HTTP. */
export async function turnOnHTTP(home: Home, keyring = keyringAt(home)) {
  const { stdout } = await home.run(["setup", "--http", "--profile", join(home.dir, "profile")], {
    env: { ...keyring, ...(await ownPort(home)) },
  });
  const token = (await home.run(["token"], { env: keyring })).stdout.trim();
  return { stdout, url: /http:\S+mcp/.exec(stdout)[0], token };
}
