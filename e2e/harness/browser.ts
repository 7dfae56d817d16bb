/** A running browser with the extension: its worker, its storage and its own pages. */
import type { BrowserContext, Page, Worker } from "@playwright/test";

export class Browser {
  page: Page;

  constructor(readonly context: BrowserContext) {
    this.page = context.pages()[0];
  }

  async worker(): Promise<Worker> {
    return this.context.serviceWorkers().at(-1) ?? (await this.context.waitForEvent("serviceworker"));
  }

  async stored(area: "session" | "local", key: string) {
    const worker = await this.worker();
    // A worker that is starting has no storage yet, or is refused it.
    return worker.evaluate(
      async ([area, key]) => (await globalThis.chrome?.storage?.[area].get(key).catch(() => undefined))?.[key],
      [area, key],
    );
  }

  /** Changes settings by the message that the side panel sends. */
  async configure(settings: object) {
    const worker = await this.worker();
    await worker.evaluate(
      (params) =>
        new Promise((done) =>
          chrome.runtime.onMessage.dispatch({ method: "configure", params }, { origin: location.origin }, done),
        ),
      settings,
    );
  }

  /** Clicks the toolbar button, which no automation can reach with a pointer. */
  async clickToolbar() {
    const worker = await this.worker();
    await worker.evaluate(async () => chrome.action.onClicked.dispatch((await chrome.tabs.query({ active: true }))[0]));
  }

  /** Ends the service worker as the browser may at any time. */
  async killWorker() {
    const cdp = await this.context.newCDPSession(this.page);
    const stopped = new Promise((done) =>
      cdp.on(
        "ServiceWorker.workerVersionUpdated",
        ({ versions }) => versions.some((v) => v.runningStatus === "stopped") && done(),
      ),
    );
    await cdp.send("ServiceWorker.enable");
    await cdp.send("ServiceWorker.stopAllWorkers");
    await stopped;
  }

  async browserPid() {
    const cdp = await this.context.browser().newBrowserCDPSession();
    const { processInfo } = await cdp.send("SystemInfo.getProcessInfo");
    return processInfo.find(({ type }) => type === "browser").id;
  }

  async killBrowser() {
    const closed = this.context.waitForEvent("close");
    process.kill(await this.browserPid(), "SIGKILL");
    await closed;
  }

  /** The side panel's page, in a window of its own so that the user's tab stays in front. */
  async panel() {
    const [worker, opened] = [await this.worker(), this.context.waitForEvent("page")];
    await worker.evaluate(() => chrome.windows.create({ url: "sidepanel.html", focused: false }));
    const panel = await opened;
    await panel.waitForURL(/sidepanel/);
    await panel.setViewportSize({ width: 380, height: 720 });
    return panel;
  }
}
