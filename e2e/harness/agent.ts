/** A coding agent: the TypeScript MCP SDK's client on the real stdio server. */
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect } from "@playwright/test";
import type { Home } from "./home";

interface AgentOptions {
  cwd?: string;
  name?: string;
  env?: Record<string, string>;
  args?: string[];
}

export class Agent {
  private round: number | undefined;

  constructor(
    readonly client: Client,
    readonly pid: number,
  ) {}

  static async start(home: Home, { cwd = home.dir, name = "Agent", env = {}, args = [] }: AgentOptions = {}) {
    const transport = new StdioClientTransport({ command: home.binary, args, cwd, env: { ...home.env, ...env } });
    const client = new Client({ name, version: "1" });
    await client.connect(transport);
    home.defer(() => client.close());
    return new Agent(client, transport.pid ?? 0);
  }

  async result(name: string, args: object = {}, signal?: AbortSignal) {
    const { content, isError } = await this.client.callTool({ name, arguments: { ...args } }, undefined, { signal });
    const text = content.flatMap((part) => part.text ?? []).join("\n");
    this.round = Number(/round=(\d+)/.exec(text)?.[1]) || this.round;
    return { text, content, failed: isError === true };
  }

  /** Calls a tool that must work. */
  async call(name: string, args: object = {}) {
    const { text, failed } = await this.result(name, args);
    if (failed) throw new Error(`${name} failed: ${text}`);
    return text;
  }

  /** Calls a tool that must fail. */
  async refusal(name: string, args: object = {}) {
    const { text, failed } = await this.result(name, args);
    if (!failed) throw new Error(`${name} did not fail: ${text}`);
    return text;
  }

  /** Calls a tool, whether it works or fails, until its text is as expected. */
  poll(name: string, args: object = {}) {
    return expect.poll(async () => (await this.result(name, args)).text);
  }

  /** Reads the user's selection, once the hub has heard that there is one. */
  async selection() {
    await this.poll("selected_element").not.toContain("no_selection");
    return this.call("selected_element");
  }

  /** One turn of the listening loop. */
  wait(timeoutSec = 30) {
    return this.call("wait_for_message", { timeoutSec, round: this.round });
  }

  /** Waits for a note that must come. */
  async note() {
    const text = await this.wait();
    const id = /^requestId: (r\d+)\n/.exec(text)?.[1];
    if (!id) throw new Error(`no note came: ${text}`);
    return { id, text };
  }

  reply(requestId: string, text = "Done.", status?: string) {
    return this.call("reply_in_window", { requestId, text, status });
  }

  /** Replies to a note on a page that updates itself, which on a busy machine it may do only after the reply. */
  async outcome(requestId: string, text?: string) {
    const lead = `Outcome of ${requestId}, `;
    let heard = await this.reply(requestId, text);
    if (!heard.startsWith("pending")) return heard;
    while (!heard.includes(lead)) heard = await this.wait();
    return heard.split(lead)[1];
  }

  kill() {
    process.kill(this.pid, "SIGKILL");
  }
}
