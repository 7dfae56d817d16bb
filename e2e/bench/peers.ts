/** The three other MCP servers that drive a browser, and ours, behind one interface. */
import { chmodSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { BINARY, Home } from "../harness/home";
import { quietBrowser } from "../harness/stage";

const bin = (name: string) => fileURLToPath(new URL(`node_modules/${name}`, import.meta.url));
const PLAYWRIGHT = (browser: string) => [
  bin(".bin/playwright-mcp"),
  ...["--headless", "--isolated", "--no-sandbox", "--executable-path", browser, "--viewport-size", "1280x720"],
];

type Call = [tool: string, args: object];

interface Recipe {
  command(browser: string): string[];
  open(url: string): Call;
  snapshot: Call;
  /** A ref is what the snapshot calls an element. */
  ref: RegExp;
  click(ref: string): Call;
  search?(text: string): Call;
  close?: Call;
}

const playwright: Recipe = {
  command: PLAYWRIGHT,
  open: (url) => ["browser_navigate", { url }],
  snapshot: ["browser_snapshot", {}],
  ref: /ref=(\w+)/,
  click: (target) => ["browser_click", { target }],
  search: (text) => ["browser_find", { text }],
};

const RECIPES = {
  "layout-delta": {
    command: () => [BINARY],
    open: (url) => ["page_open", { url }],
    snapshot: ["page_map", {}],
    ref: /\b(e\d+)/,
    click: (selector) => ["page_action", { action: "click", selector, observe: false }],
    search: (query) => ["element_search", { query }],
  },
  "chrome-devtools-mcp": {
    command: (browser) => [
      bin(".bin/chrome-devtools-mcp"),
      ...["--headless", "--isolated", "--executablePath", browser, "--viewport", "1280x720"],
      ...["--no-usage-statistics", "--no-performance-crux"],
      ...(process.getuid?.() === 0 ? ["--chromeArg=--no-sandbox"] : []),
    ],
    open: (url) => ["navigate_page", { pageId: 1, type: "url", url }],
    snapshot: ["take_snapshot", { pageId: 1 }],
    ref: /uid=(\S+)/,
    click: (uid) => ["click", { pageId: 1, uid }],
  },
  "playwright-mcp": playwright,
  "playwright-mcp, no settling": {
    ...playwright,
    command: (browser) => [
      ...PLAYWRIGHT(browser),
      "--timeout-settle",
      "0",
      "--snapshot-mode",
      "none",
      "--codegen",
      "none",
    ],
  },
  "agent-browser": {
    command: () => {
      // Its install script, which would do this, is not run.
      const program = bin(`agent-browser/bin/agent-browser-${process.platform}-${process.arch}`);
      chmodSync(program, 0o755);
      return [program, "mcp"];
    },
    open: (url) => ["agent_browser_open", { url }],
    snapshot: ["agent_browser_snapshot", {}],
    ref: /ref=(\w+)/,
    click: (ref) => ["agent_browser_click", { selector: `@${ref}` }],
    close: ["agent_browser_close", {}],
  },
} satisfies Record<string, Recipe>;

export type PeerName = keyof typeof RECIPES;

export const PEERS: PeerName[] = ["chrome-devtools-mcp", "playwright-mcp", "agent-browser"];

export function launchOf(home: Home, name: PeerName) {
  const { LD_BROWSER } = quietBrowser(home);
  const quiet = { CI: "1", DO_NOT_TRACK: "1", CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1" };
  const env = { ...home.env, ...quiet, LD_BROWSER, AGENT_BROWSER_EXECUTABLE_PATH: LD_BROWSER };
  return { command: RECIPES[name].command(LD_BROWSER), env };
}

export class Peer {
  private constructor(
    readonly name: PeerName,
    readonly recipe: Recipe,
    private readonly client: Client,
    /** Every process of the peer's has this folder as its HOME. */
    readonly home: Home,
  ) {}

  /** Starts a server in a home of its own, which closes with owner. */
  static async start(owner: Home, name: PeerName) {
    const [home, recipe]: [Home, Recipe] = [new Home(), RECIPES[name]];
    owner.defer(() => home.close());
    const {
      command: [command, ...args],
      env,
    } = launchOf(home, name);
    const client = new Client({ name: "bench", version: "1" });
    await client.connect(
      new StdioClientTransport({ command, args, env, cwd: home.dir, stderr: "ignore", maxBufferSize: 1 << 28 }),
    );
    const peer = new Peer(name, recipe, client, home);
    home.defer(async () => {
      if (recipe.close) await peer.call(...recipe.close);
      await client.close();
    });
    return peer;
  }

  async call(name: string, args: object = {}) {
    const { content, isError } = await this.client.callTool({ name, arguments: { ...args } });
    const text = content.flatMap((part) => part.text ?? []).join("\n");
    if (isError) throw new Error(`${this.name}: ${name} failed: ${text}`);
    return text;
  }

  open(url: string) {
    return this.call(...this.recipe.open(url));
  }

  snapshot() {
    return this.call(...this.recipe.snapshot);
  }

  /** The ref on the first line of a new snapshot that matches. */
  async find(line: RegExp) {
    const snapshot = await this.snapshot();
    const ref = this.recipe.ref.exec(snapshot.split("\n").find((one) => line.test(one)) ?? "")?.[1];
    if (!ref) throw new Error(`${this.name} shows no ${line}:\n${snapshot}`);
    return ref;
  }

  click(ref: string) {
    return this.call(...this.recipe.click(ref));
  }
}
