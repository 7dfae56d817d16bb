/** The three ways to call a tool, behind one function. */
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { Agent, type Home } from "../harness";
import { turnOnHTTP } from "../harness/port";
import { quietBrowser } from "../harness/stage";

export type Caller = (tool: string, args?: object) => Promise<string>;

export const CALLERS = {
  async stdio(home, cwd) {
    const agent = await Agent.start(home, { cwd, env: quietBrowser(home) });
    return (tool, args) => agent.call(tool, args);
  },
  async HTTP(home, cwd) {
    const { url, token } = await turnOnHTTP(home);
    const client = new Client({ name: "bench", version: "1" });
    const requestInit = { headers: { Authorization: `Bearer ${token}` } };
    await client.connect(
      new StreamableHTTPClientTransport(new URL(`${url}?project=${encodeURIComponent(cwd)}`), { requestInit }),
    );
    home.defer(() => client.close());
    const agent = new Agent(client, 0);
    return (tool, args) => agent.call(tool, args);
  },
  async call(home, cwd) {
    const env = quietBrowser(home);
    return async (tool, args = {}) => {
      const { code, stdout } = await home.run(["call", tool, JSON.stringify(args)], { cwd, env });
      if (code !== 0) throw new Error(`${tool} failed: ${stdout}`);
      return stdout;
    };
  },
} satisfies Record<string, (home: Home, cwd: string) => Promise<Caller>>;
