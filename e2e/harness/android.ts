/** The real adb with a home and a port of its own, and phones that are folders (android/adb/adbtest). */
import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base, expect, type Home, type User } from ".";
import { reservePort } from "./port";
import { startProgram } from "./program";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export const APP = "com.example.shop";

function adb(home: Home, ...args: string[]) {
  return new Promise((done) => execFile("adb", args, { env: home.env }, done));
}

/** Every process of these tests, the browser's too, knows only an adb that looks for nothing by itself. */
export const test = base.extend({
  home: async ({ home }, use) => {
    Object.assign(home.env, {
      ANDROID_ADB_SERVER_PORT: String(await reservePort(home)),
      TMPDIR: home.dir,
      ADB_MDNS: "0",
      ADB_EMU: "0",
      ADB_USB: "0",
      ADB_LOCAL_TRANSPORT_MAX_PORT: "0",
    });
    // Last of all, when nothing is left that would start the server again.
    home.defer(() => home.run(["stop"]).then(() => adb(home, "kill-server")));
    await use(home);
  },
});

export class Phone {
  private runs = 0;

  private constructor(
    private readonly home: Home,
    readonly dir: string,
    readonly serial: string,
  ) {}

  static async plug(home: Home, files: Record<string, string | Buffer> = {}) {
    const dir = mkdtempSync(join(home.dir, "phone"));
    const phone = new Phone(home, dir, (await startProgram(home, here("../../.cache/phone"), [dir])).line);
    phone.put({ front: APP, pid: "41", ...files });
    await adb(home, "connect", phone.serial);
    await adb(home, "-s", phone.serial, "wait-for-device");
    return phone;
  }

  /** Null removes a file. */
  put(files: Record<string, string | Buffer | null>) {
    for (const [name, content] of Object.entries(files)) {
      const path = join(this.dir, name);
      if (content === null) {
        rmSync(path);
      } else {
        writeFileSync(join(this.dir, "new"), content);
        renameSync(join(this.dir, "new"), path);
      }
    }
  }

  calls(tool: string) {
    const log = join(this.dir, "log");
    return (existsSync(log) ? readFileSync(log, "utf8") : "").split("\n").filter((line) => line.startsWith(`${tool} `));
  }

  /** Runs the sample app of android/agent, on real Compose and with the real agent. */
  async launch(argument: string, ...flags: string[]) {
    const classpath = readFileSync(here("../../android/agent/target/classpath"), "utf8");
    const args = [...flags, "-Djava.awt.headless=true", "-cp", classpath, "dev.layoutdelta.agent.SceneKt", argument];
    const { line, stop } = await startProgram(this.home, "java", args);
    const socket = `sockets/layout-delta.${++this.runs}.${APP}`;
    this.put({ [socket]: line, front: APP });
    return {
      port: Number(line),
      stop: () => {
        this.put({ [socket]: null });
        return stop();
      },
    };
  }
}

/** The device view. Points are in dp, on a screen 360 wide. */
export class View {
  private constructor(
    readonly user: User,
    readonly page: User["page"],
  ) {}

  static async open(user: User, open: () => Promise<unknown>) {
    const [page] = await Promise.all([user.context.waitForEvent("page"), open()]);
    user.page = page;
    return new View(user, page);
  }

  get screen() {
    return this.page.getByRole("application");
  }

  async at(x: number, y: number) {
    await expect(this.screen).toBeVisible();
    // The screen is scaled anew in the frame after a remark has come or gone.
    await this.page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    const box = await this.screen.boundingBox();
    return { x: box.x + (x * box.width) / 360, y: box.y + (y * box.width) / 360 };
  }

  /** Clicks, and returns the card once it names what was expected. */
  async pick(x: number, y: number, name: string) {
    const point = await this.at(x, y);
    await this.page.mouse.click(point.x, point.y);
    const card = await this.user.card();
    await expect(card.getByRole("heading")).toContainText(name);
    return card;
  }

  /** Snapping is off, so that the move is as given. */
  async drag(x: number, y: number, dx: number, dy: number, midway = async () => {}) {
    const [from, to] = [await this.at(x, y), await this.at(x + dx, y + dy)];
    const { keyboard, mouse } = this.page;
    await mouse.move(from.x, from.y);
    await mouse.down();
    await keyboard.down("Control");
    await mouse.move(to.x, to.y, { steps: 4 });
    await midway();
    await mouse.up();
    await keyboard.up("Control");
  }

  /** The colour that is painted at a point, as its strong channels: "r" is red, "rgb" white. */
  colour(x: number, y: number) {
    return this.screen.evaluate(
      (canvas, [x, y]) => {
        const { data } = canvas.getContext("2d").getImageData((x * canvas.width) / 360, (y * canvas.width) / 360, 1, 1);
        return [..."rgb"].filter((_, i) => data[i] > 200).join("");
      },
      [x, y],
    );
  }

  marks(selector: string) {
    return this.page.evaluate((selector) => {
      const root = chrome.dom.openOrClosedShadowRoot(document.querySelector("layout-delta"));
      return [...root.querySelectorAll(selector)].map((mark) => mark.textContent);
    }, selector);
  }
}
