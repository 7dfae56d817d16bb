/** A user who writes notes faster than hands can, by the message that the card sends to the worker. */
import { execFileSync } from "node:child_process";
import { expect, type Page } from "@playwright/test";
import type { Home } from "./home";
import { html, type Project } from "./project";
import { User } from "./user";

/** The open dialog keeps the page from being reloaded after a reply that changed nothing. */
export const DESK = { "index.html": html('<h1 class="title">Plans</h1><p>Monthly</p><dialog open>Hello</dialog>') };

export class Writer {
  private constructor(
    readonly user: User,
    readonly panel: Page,
    private readonly tabs: Map<Project, number>,
    private readonly browser: number,
  ) {}

  /** Opens each project in a tab of one profile, with its title selected. */
  static async start(home: Home, projects: Project[], profile?: string) {
    const user = await User.start(home, { profile });
    const tabs = new Map<Project, number>();
    for (const project of projects) {
      if (tabs.size > 0) user.page = await user.context.newPage();
      await user.open(project.url);
      await user.pick(".title");
      tabs.set(project, (await user.tabState()).tab.id);
    }
    return new Writer(user, await user.panel(), tabs, await user.browserPid());
  }

  /** Asks until the worker answers, as a user would try again. */
  private async ask(method: string, params: object) {
    let answer: { result?: unknown };
    const attempt = async () => {
      answer = await this.panel.evaluate(
        (message) => chrome.runtime.sendMessage(message).catch((error) => ({ fault: error.message })),
        { method, params },
      );
      return answer?.fault ?? (answer ? "answered" : "silent");
    };
    await expect.poll(attempt, { intervals: [20], timeout: 60_000 }).toBe("answered");
    return answer.result;
  }

  /** Resolves once the note is in the outbox. Its text starts with its id. */
  async write(project: Project, id: string, more = "") {
    await this.ask("send", { tab: this.tabs.get(project), id, thread: id, text: id + more });
  }

  private stored(area: "local" | "session", prefix: string) {
    return this.panel.evaluate(
      async ([area, prefix]) =>
        Object.entries(await chrome.storage[area].get()).flatMap(([key, value]) =>
          key.startsWith(prefix) ? [value] : [],
        ),
      [area, prefix],
    );
  }

  outbox() {
    return this.stored("local", "outbox:");
  }

  /** The notes as the interface has them. */
  shown() {
    return this.stored("session", "note:");
  }

  /** All of the profile's notes, as the hub has them. */
  async history() {
    const notes = [];
    for (let more = true; more; ) {
      const page = await this.ask("hub", { method: "notes.list", params: { before: notes.at(-1)?.requestId } });
      notes.push(...(page.notes ?? []));
      more = page.more;
    }
    return notes;
  }

  /** Ends the worker, and starts it again as the user's next touch would. */
  async restartWorker() {
    await this.user.killWorker();
    await this.ask("configure", {});
  }

  /** The process id of this browser's native host, while it has one. */
  host() {
    const processes = execFileSync("ps", ["-A", "-o", "ppid=,pid=,args="], { encoding: "utf8" });
    return Number(new RegExp(`^ *${this.browser} +(\\d+) .*chrome-extension://`, "m").exec(processes)?.[1]);
  }
}
