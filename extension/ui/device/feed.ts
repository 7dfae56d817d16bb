/** Keeps asking the hub for the chosen device's screen, for as long as anybody looks. */
import { signal } from "@preact/signals";
import { type Fault, fail, faultOf } from "../../protocol/failure";
import type { Capture, Device } from "../../protocol/wire.gen";
import { askHub } from "../stores";

/** The pauses between captures. One without the agent runs several programs on the device. */
const LIVE_MS = 250;
const PLAIN_MS = 800;
const SLOWEST_MS = 8000;

export interface Viewer {
  /** True while a new screen would get in the user's way. */
  readonly holding: boolean;
  show(session: string, capture: Capture): Promise<void>;
}

export class Feed {
  readonly devices = signal<Device[]>([]);
  readonly device = signal<Device | undefined>(undefined);
  /** Why the screen that is shown is not the device's now. */
  readonly fault = signal<Fault | null>(null);
  private readonly wish = new URLSearchParams(location.search);
  private known: { session?: string; tree?: string; picture?: string } = {};
  private wake = (): void => {};
  private due = false;

  choose(serial: string): void {
    this.wish.set("device", serial);
    history.replaceState(null, "", `?${this.wish}`);
    this.hurry();
  }

  /** Has the next capture come at once. */
  hurry(): void {
    this.due = true;
    this.wake();
  }

  async run(viewer: Viewer): Promise<never> {
    document.addEventListener("visibilitychange", () => this.hurry());
    for (let pause = LIVE_MS; ; ) {
      this.due = false;
      if (!document.hidden && !viewer.holding) {
        try {
          pause = await this.capture(viewer);
          this.fault.value = null;
        } catch (error) {
          this.fault.value = faultOf(error);
          pause = Math.min(2 * pause, SLOWEST_MS);
        }
      }
      if (!this.due) await this.sleep(pause);
    }
  }

  private sleep(ms: number): Promise<void> {
    return new Promise((done) => {
      const timer = document.hidden ? undefined : setTimeout(done, ms);
      this.wake = () => {
        clearTimeout(timer);
        done();
      };
    });
  }

  private async capture(viewer: Viewer): Promise<number> {
    const { session } = await this.pick();
    if (this.known.session !== session) this.known = {};
    const capture = await askHub("device.capture", { ...this.known, session, package: this.wish.get("package") ?? "" });
    if (!viewer.holding) {
      await viewer.show(session, capture);
      this.known = { session, tree: capture.tree, picture: capture.picture };
    }
    return capture.live ? LIVE_MS : PLAIN_MS;
  }

  /** The device that was asked for, else the one being shown, else the only one that can be used. */
  private async pick(): Promise<Device> {
    const { devices = [] } = await askHub("device.list", {});
    if (JSON.stringify(devices) !== JSON.stringify(this.devices.value)) this.devices.value = devices;
    const [named, usable] = [this.wish.get("device"), this.devices.value.filter(({ trouble }) => !trouble)];
    const device = named
      ? this.devices.value.find(({ serial }) => serial === named)
      : (usable.find(({ session }) => session === this.known.session) ??
        (usable.length > 1 ? undefined : (usable[0] ?? this.devices.value[0])));
    this.device.value = device;
    if (!device) throw fail(!named && usable.length > 1 ? "several_devices" : "no_device", "");
    if (device.trouble) throw fail(device.trouble.code, device.trouble.message);
    return device;
  }
}
