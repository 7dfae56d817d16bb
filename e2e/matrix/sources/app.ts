/** A copy of a fixture as a user's checkout, with its framework's own dev server running in it. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, type Home } from "../../harness";
import { removeFolder } from "../../harness/home";
import { reservePort } from "../../harness/port";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export interface Stack {
  /** The folder under testdata whose packages are used, and the one with the sources if that is another. */
  packages: string;
  sources?: string;
  command?: string;
  /** Vite builds it for production, and serves the result. */
  built?: boolean;
  env?: Record<string, string>;
}

/** Runs in the page. An edit that is made before the dev server has greeted the page never reaches it. */
export function noteGreeting() {
  globalThis.WebSocket = class extends WebSocket {
    constructor(...address: ConstructorParameters<typeof WebSocket>) {
      super(...address);
      this.addEventListener("message", () => Object.assign(globalThis, { greeted: true }));
    }
  };
}

/** files take the place of the fixture's own. */
export async function startApp(
  home: Home,
  { packages, sources = packages, command, built, env }: Stack,
  files: Record<string, string> = {},
) {
  const workspace = here(`testdata/${packages}`);
  const dir = realpathSync(mkdtempSync(join(workspace, "run")));
  mkdirSync(join(dir, ".git"));
  for (const name of readdirSync(here(`testdata/${sources}`)).filter((name) => !/^(run|node_modules)/.test(name))) {
    cpSync(here(`testdata/${sources}/${name}`), join(dir, name), { recursive: true });
  }
  for (const [name, text] of Object.entries(files)) writeFileSync(join(dir, name), text);
  if (!existsSync(join(dir, "package.json"))) cpSync(join(workspace, "package.json"), join(dir, "package.json"));

  const port = await reservePort(home);
  const options = {
    cwd: dir,
    env: {
      HOME: home.dir,
      PATH: [join(workspace, "node_modules/.bin"), here("node_modules/.bin"), process.env.PATH].join(delimiter),
      NODE_OPTIONS: `--import=${new URL("offline.mjs", import.meta.url)}`,
      NEXT_TELEMETRY_DISABLED: "1",
      ASTRO_TELEMETRY_DISABLED: "1",
      ...env,
    },
  };
  if (built) execFileSync("vite", ["build", "--logLevel", "error"], options);
  const vite = `vite ${built ? "preview" : "dev"} --host 127.0.0.1 --strictPort`;
  const [program, ...args] = `${command ?? vite} --port ${port}`.split(" ");
  const server = spawn(program, args, { ...options, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const log = [];
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (text) => log.push(text));
  const ended = once(server, "exit");
  home.defer(async () => {
    if (server.exitCode === null) process.kill(-server.pid, "SIGKILL");
    await ended;
    await removeFolder(dir);
  });

  const url = `http://localhost:${port}/`;
  const state = async () => {
    const response = await fetch(`http://127.0.0.1:${port}/`, { headers: { accept: "text/html" } }).catch(() => null);
    await response?.arrayBuffer();
    return response?.ok ? "serving" : log.join("").slice(0, 3000);
  };
  await expect.poll(state, { intervals: [200] }).toBe("serving");
  return { dir, url };
}
