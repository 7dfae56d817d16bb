/** One project's pages, in a session of any kind. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { Agent } from "./agent";
import { CHROMIUM, FLAGS } from "./chromium";
import type { Home } from "./home";
import { type Files, html, Project } from "./project";
import { User } from "./user";

export const KINDS = ["tab", "background tab", "isolated", "attached"] as const;
export type Kind = (typeof KINDS)[number];

/** The settings under which the hub launches a browser that, like the tests' own, calls nobody. */
export function quietBrowser(home: Home) {
  const path = join(home.dir, "browser.sh");
  const command = [CHROMIUM, ...FLAGS].map((word) => `'${word}'`).join(" ");
  writeFileSync(path, `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });
  return { LD_BROWSER: path };
}

/** A browser that no automation touches, so that a tab in the background behaves as one. */
export class RawBrowser {
  private constructor(
    readonly endpoint: string,
    readonly pid: number,
  ) {}

  static async start(home: Home, url: string, { extension = false } = {}) {
    const profile = join(home.dir, "raw");
    const args = [...FLAGS, "--headless", "--remote-debugging-port=0", `--user-data-dir=${profile}`];
    if (process.getuid?.() === 0) args.push("--no-sandbox");
    if (extension) {
      await home.run(["setup", "--profile", profile]);
      args.push(`--load-extension=${join(home.env.LD_HOME, "extension")}`);
    }
    const browser = spawn(CHROMIUM, [...args, "--window-size=1280,860", url], {
      env: home.env,
      stdio: ["ignore", "ignore", "pipe"],
      detached: true,
    });
    const ended = once(browser, "exit");
    home.defer(async () => {
      if (browser.exitCode === null && browser.signalCode === null) process.kill(-browser.pid, "SIGKILL");
      await ended;
    });
    let said = "";
    browser.stderr.on("data", (data) => {
      said += data;
    });
    await expect.poll(() => said, { intervals: [20], timeout: 40_000 }).toMatch(/listening on ws:\/\/\S+\//);
    return new RawBrowser(`http://${/ws:\/\/([^/]+)/.exec(said)[1]}`, browser.pid);
  }

  /** Calls the endpoint's HTTP interface, which attaches to nothing. */
  async json(path: string) {
    const text = await (await fetch(`${this.endpoint}/json/${path}`, { method: "PUT" })).text();
    return /^[[{]/.test(text) ? JSON.parse(text) : text;
  }

  async pages() {
    return (await this.json("list")).filter(({ type }) => type === "page");
  }
}

export class Stage {
  user?: User;
  raw?: RawBrowser;
  id = "";

  private constructor(
    readonly kind: Kind,
    readonly project: Project,
    readonly agent: Agent,
  ) {}

  static async start(home: Home, kind: Kind, files: Files) {
    const project = new Project(home, { "index.html": html("Home"), ...files });
    const starting = Agent.start(home, { cwd: project.dir, env: quietBrowser(home) });
    const [agent] = await Promise.all([starting, project.serve("static")]);
    const stage = new Stage(kind, project, agent);
    if (kind === "tab") {
      stage.user = await User.start(home);
      // With no listener, Playwright would answer the dialogs itself.
      (await stage.user.open(project.url)).on("dialog", () => undefined);
    } else if (kind === "isolated") {
      await agent.call("page_open", { url: project.url });
    } else {
      stage.raw = await RawBrowser.start(home, project.url, { extension: kind !== "attached" });
      await expect.poll(async () => (await stage.raw.pages())[0]?.title).toBe("Test");
      if (kind === "attached") await agent.call("session_attach", { endpoint: stage.raw.endpoint });
      else await stage.raw.json("new?about:blank");
    }
    await expect.poll(() => agent.call("session_list"), { timeout: 30_000 }).toContain(project.url);
    stage.id = /^(\w+) (tab|isolated|attached) /m.exec(await agent.call("session_list"))[1];
    return stage;
  }

  call(name: string, args: object = {}) {
    return this.agent.call(name, { session_id: this.id, ...args });
  }

  refusal(name: string, args: object = {}) {
    return this.agent.refusal(name, { session_id: this.id, ...args });
  }

  poll(name: string, args: object = {}) {
    return this.agent.poll(name, { session_id: this.id, ...args });
  }

  open(path: string) {
    return this.call("page_open", { url: this.project.url + path });
  }

  act(action: string, selector?: string, more: object = {}) {
    return this.call("page_action", { action, selector, observe: false, ...more });
  }

  /** The text that an element holds. */
  async text(selector: string) {
    return JSON.parse(/^".*"/m.exec(await this.call("page_map", { selector }))?.[0] ?? '""');
  }
}

/** The ref that stands before a pattern in a result. */
export function refOf(text: string, pattern: string) {
  const ref = new RegExp(`\\b((?:f\\d+)?e\\d+) (?:\\w+ )?${pattern}`).exec(text)?.[1];
  if (!ref) throw new Error(`no ${pattern} in:\n${text}`);
  return ref;
}
