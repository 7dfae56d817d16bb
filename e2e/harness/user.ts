/** A person at a real browser, with the extension loaded and real native messaging. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  type BrowserContext,
  chromium,
  expect,
  type Frame,
  type Locator,
  type Page,
  type Worker,
} from "@playwright/test";
import { CHROMIUM, FLAGS } from "./chromium";
import type { Home } from "./home";

export interface UserOptions {
  profile?: string;
  /** False leaves the native host unregistered. */
  setUp?: boolean;
  /** True leaves the first-use hint to be seen. */
  newcomer?: boolean;
  flags?: string[];
  context?: Parameters<typeof chromium.launchPersistentContext>[1];
}

type Point = { x: number; y: number };
type Target = string | Locator | Point;

export class User {
  page: Page;

  private constructor(readonly context: BrowserContext) {
    this.page = context.pages()[0];
  }

  static async start(home: Home, options: UserOptions = {}) {
    const { profile = "profile", setUp = true, newcomer = false } = options;
    const dir = join(home.dir, profile);
    // In a new profile: without developer mode an extension that reloads itself stays disabled.
    if (mkdirSync(join(dir, "Default"), { recursive: true })) {
      writeFileSync(join(dir, "Default/Preferences"), '{"extensions":{"ui":{"developer_mode":true}}}');
    }
    const setup = await home.run(["setup", "--profile", setUp ? dir : join(home.dir, "elsewhere")]);
    expect(setup.stderr).toBe("");
    const user = await User.launch(home, dir, join(home.env.LD_HOME, "extension"), options);
    await expect.poll(() => user.stored("session", "link")).toMatchObject(setUp ? { up: true } : { fault: {} });
    if (!newcomer) await user.configure({ hintSeen: true });
    return user;
  }

  /** Starts a browser on a user data folder that has been set up already. */
  static async launch(home: Home, dir: string, extension: string, { flags = [], context }: UserOptions) {
    const user = new User(
      await chromium.launchPersistentContext(dir, {
        executablePath: CHROMIUM,
        ignoreDefaultArgs: ["--disable-extensions"],
        args: [...FLAGS, ...flags, `--load-extension=${extension}`, "--window-size=1280,720"],
        env: { ...home.env },
        viewport: { width: 1280, height: 720 },
        ...context,
      }),
    );
    home.defer(() => user.context.close());
    user.context.setDefaultTimeout(20_000);
    (await user.worker()).on("console", (line) => line.type() === "debug" || console.log("worker:", line.text()));
    return user;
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

  async open(url: string) {
    await this.page.goto(url);
    return this.page;
  }

  /** The side panel's page, in a window of its own so that the user's tab stays in front. */
  async panel() {
    const [worker, opened] = [await this.worker(), this.context.waitForEvent("page")];
    await worker.evaluate(() => chrome.windows.create({ url: "sidepanel.html", focused: false }));
    const panel = await opened;
    await panel.setViewportSize({ width: 380, height: 720 });
    return panel;
  }

  async pointOf(target: Target): Promise<Point> {
    if (typeof target === "object" && "x" in target) return target;
    const box = await (typeof target === "string" ? this.page.locator(target) : target).boundingBox();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  async altClick(target: Target, ...keys: string[]) {
    const { x, y } = await this.pointOf(target);
    const { keyboard, mouse } = this.page;
    await mouse.move(x, y);
    for (const key of ["Alt", ...keys]) await keyboard.down(key);
    await mouse.click(x, y);
    for (const key of [...keys, "Alt"]) await keyboard.up(key);
  }

  /** Alt+clicks, and returns the card once it shows this selection. */
  async pick(target: Target, ...keys: string[]) {
    const since = Date.now();
    await this.altClick(target, ...keys);
    await expect.poll(async () => (await this.tabState())?.tab.selectedAt ?? 0).toBeGreaterThanOrEqual(since);
    const card = await this.card();
    await expect(card.getByRole("textbox", { name: /^(Note|Заметка)$/ })).toBeVisible();
    return card;
  }

  /**
   * Acts before the card has come for the keyboard, as on a slow machine. That also keeps keys out of the
   * instant in which the focus passes between processes, when the browser itself may drop one.
   */
  async aheadOfCard(act: () => Promise<void>) {
    const worker = await this.worker();
    await worker.evaluate(() => {
      const { sendMessage } = chrome.tabs;
      const { promise, resolve } = Promise.withResolvers();
      chrome.tabs.sendMessage = (...call) =>
        call[1].method === "typed" ? promise.then(() => sendMessage(...call)) : sendMessage(...call);
      globalThis.letCardCome = () => resolve(Object.assign(chrome.tabs, { sendMessage }));
    });
    await act();
    await worker.evaluate("letCardCome()");
  }

  async tabState() {
    const worker = await this.worker();
    return worker.evaluate(async (url) => {
      const states = Object.values(await chrome.storage.session.get()).filter((state) => state?.tab?.url === url);
      return states.sort((a, b) => (b.tab.selectedAt ?? 0) - (a.tab.selectedAt ?? 0))[0];
    }, this.page.url());
  }

  /** The first selected element, as the card knows it. */
  async selected() {
    return (await this.tabState())?.selection?.pick.targets[0];
  }

  async card(): Promise<Frame> {
    const find = () => this.page.frames().findLast((frame) => frame.url().includes("/card.html#"));
    await expect.poll(() => find() !== undefined).toBe(true);
    return find();
  }

  /** Drags from a point. Snapping is off unless asked for, so that the move is exactly as given. */
  async drag(from: Target, dx: number, dy: number, { snap = false } = {}) {
    const { x, y } = await this.pointOf(from);
    const { keyboard, mouse } = this.page;
    const before = JSON.stringify((await this.tabState())?.edits);
    await mouse.move(x, y);
    await mouse.down();
    if (!snap) await keyboard.down("Control");
    await mouse.move(x + dx, y + dy, { steps: 4 });
    await mouse.up();
    if (!snap) await keyboard.up("Control");
    await expect.poll(async () => JSON.stringify((await this.tabState())?.edits)).not.toBe(before);
  }

  /** The note field, once the keyboard really is in it. */
  async field() {
    const field = (await this.card()).getByRole("textbox", { name: /^(Note|Заметка)$/ });
    await expect(field).toBeFocused();
    return field;
  }

  /** Types a note and presses Enter. */
  async write(text: string, key = "Enter") {
    const field = await this.field();
    await this.page.keyboard.insertText(text);
    await this.page.keyboard.press(key);
    await expect(field).toHaveValue("");
  }

  /** What the overlay has drawn with a class, in every frame of the page, each in its frame's coordinates. */
  async drawn(selector: string): Promise<{ x: number; y: number; width: number; height: number; text: string }[]> {
    const [worker, state] = [await this.worker(), await this.tabState()];
    return worker.evaluate(
      async ([tabId, selector]) => {
        const func = (selector) => {
          const search = (root) =>
            [...root.querySelectorAll("*")].flatMap((element) => {
              const shadow = element instanceof HTMLElement && chrome.dom.openOrClosedShadowRoot(element);
              if (element.localName === "layout-delta") return [...shadow.querySelectorAll(selector)];
              return shadow ? search(shadow) : [];
            });
          return search(document).map((mark) => {
            const { x, y, width, height } = mark.getBoundingClientRect();
            return { x, y, width, height, text: mark.textContent };
          });
        };
        const frames = await chrome.scripting.executeScript({
          target: { tabId, allFrames: true },
          func,
          args: [selector],
        });
        return frames.flatMap(({ result }) => result ?? []);
      },
      [state.tab.id, selector],
    );
  }
}
