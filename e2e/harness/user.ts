/** A person at a real browser, with the extension loaded and real native messaging. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium, expect, type Frame, type Locator } from "@playwright/test";
import { Browser } from "./browser";
import { CHROMIUM, FLAGS } from "./chromium";
import type { Home } from "./home";

interface UserOptions {
  profile?: string;
  /** False leaves the native host unregistered. */
  setUp?: boolean;
  /** True leaves the first-use hint to be seen. */
  newcomer?: boolean;
  flags?: string[];
  context?: Parameters<typeof chromium.launchPersistentContext>[1];
}

type Point = { x: number; y: number };
export type Target = string | Locator | Point;

/** For what takes a moment at most, and is waited for often. */
export const SOON = { intervals: [10, 20, 50] };

export class User extends Browser {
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
    // A dev server builds the app as its first page loads.
    user.context.setDefaultNavigationTimeout(120_000);
    (await user.worker()).on("console", (line) => line.type() === "debug" || console.log("worker:", line.text()));
    return user;
  }

  async open(url: string) {
    await this.page.goto(url);
    return this.page;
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

  /** Alt+clicks, and returns the card once the worker has this selection. The card shows it once it has the focus. */
  async pick(target: Target, ...keys: string[]) {
    // The news of another address would end a selection that had overtaken it.
    await this.tabState();
    const since = Date.now();
    await this.altClick(target, ...keys);
    await expect.poll(async () => (await this.tabState()).tab.selectedAt ?? 0, SOON).toBeGreaterThanOrEqual(since);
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

  /** What the worker knows of the user's tab, once it has heard of the tab's address. */
  async tabState() {
    const find = async (url: string) => {
      const states = Object.values(await chrome.storage.session.get()).filter((state) => state?.tab?.url === url);
      return states.sort((a, b) => (b.tab.selectedAt ?? 0) - (a.tab.selectedAt ?? 0))[0];
    };
    let state: Awaited<ReturnType<typeof find>>;
    const read = async () => {
      state = await (await this.worker()).evaluate(find, this.page.url());
      return state;
    };
    await expect.poll(read, SOON).toBeDefined();
    return state;
  }

  /** The pick key that the page listens for; null while it has no gate. */
  async pickKey() {
    const [worker, { tab }] = [await this.worker(), await this.tabState()];
    return worker.evaluate(async (tabId) => {
      const func = () => (globalThis.layoutDeltaGate?.signal.aborted === false ? layoutDeltaGate.pickKey : null);
      return (await chrome.scripting.executeScript({ target: { tabId }, func }))[0].result;
    }, tab.id);
  }

  /** The first selected element, as the card knows it. */
  async selected() {
    return (await this.tabState()).selection?.pick.targets[0];
  }

  async card(): Promise<Frame> {
    const find = () => this.page.frames().findLast((frame) => frame.url().includes("/card.html#"));
    await expect.poll(() => find() !== undefined, SOON).toBe(true);
    return find();
  }

  /** Puts the pointer on an element in a frame. The browser sends events by where a frame was last painted. */
  async reach(target: Locator) {
    const isOver = () => target.hover().then(() => target.evaluate((element) => element.matches(":hover")));
    await expect.poll(isOver, SOON).toBe(true);
  }

  /** Clicks in the card, once the page has given it the height that it asks for, and with that its place. */
  async press(target: Locator) {
    const room = this.page.viewportSize().height - 16;
    const lack = (_: Element, room: number) =>
      Math.min(Math.ceil(document.body.getBoundingClientRect().height), room) - innerHeight;
    await expect.poll(() => target.evaluate(lack, room), SOON).toBe(0);
    await this.reach(target);
    await target.click();
  }

  /** Closes the card, and waits until the page has let go of the selection, which must not overtake the next pick. */
  async close() {
    const card = await this.card();
    await this.press(card.getByRole("button", { name: "Close", exact: true }));
    await expect(card.getByRole("main")).toHaveCount(0);
  }

  /** Drags from a point. Snapping is off unless asked for, so that the move is exactly as given. */
  async drag(from: Target, dx: number, dy: number, { snap = false } = {}) {
    const { x, y } = await this.pointOf(from);
    const { keyboard, mouse } = this.page;
    const before = JSON.stringify((await this.tabState()).edits);
    await mouse.move(x, y);
    await mouse.down();
    if (!snap) await keyboard.down("Control");
    await mouse.move(x + dx, y + dy, { steps: 4 });
    await mouse.up();
    if (!snap) await keyboard.up("Control");
    await expect.poll(async () => JSON.stringify((await this.tabState()).edits), SOON).not.toBe(before);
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
