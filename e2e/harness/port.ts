import { join } from "node:path";
import type { Home } from "./home";

/** Turns on MCP over HTTP, with no keyring in reach. */
export async function turnOnHTTP(home: Home) {
  const { stdout } = await home.run(["setup", "--http", "--profile", join(home.dir, "profile")], {
    env: { DBUS_SESSION_BUS_ADDRESS: `unix:path=${home.dir}/none` },
  });
  return { url: /http:\S+mcp/.exec(stdout)[0], token: (await home.run(["token"])).stdout.trim() };
}
