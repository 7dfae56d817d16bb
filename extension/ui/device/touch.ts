/** Passes the user's taps, swipes and keys to the device. */
import { signal } from "@preact/signals";
import { isComposing } from "../../overlay/keys";
import type { Point } from "../../protocol/box";
import { type Fault, faultOf } from "../../protocol/failure";
import type { Gesture } from "../../protocol/wire.gen";
import { askHub } from "../stores";

/** A press that travels no further than this, in dp, is a tap. */
const SLOP = 6;
const WHEEL_MS = 300;
const MAX_WHEEL = 240;
const MAX_QUEUED = 50;
const KEYS = /^(Enter|Backspace|Delete|Arrow\w+|Page\w+|End)$/;

type Input = Omit<Gesture, "session">;

export class Touch {
  /** Why the last input did not arrive. */
  readonly fault = signal<Fault | null>(null);
  private press: (Point & { at: number }) | null = null;
  private readonly queue: Input[] = [];
  private sending = false;

  constructor(
    private readonly session: () => string,
    private readonly sent: () => void,
  ) {}

  get pressed(): boolean {
    return this.press !== null;
  }

  cancel(): void {
    this.press = null;
  }

  down(point: Point): void {
    this.press = { ...point, at: performance.now() };
  }

  up({ x, y }: Point): void {
    const { press } = this;
    this.press = null;
    if (!press) return;
    const [dx, dy] = Math.hypot(x - press.x, y - press.y) > SLOP ? [x - press.x, y - press.y] : [0, 0];
    void this.send({ x: press.x, y: press.y, dx, dy, ms: Math.round(performance.now() - press.at) });
  }

  /** A swipe takes time, so the wheel's turns during one are dropped. */
  wheel({ x, y }: Point, travel: number): void {
    const dy = -Math.sign(travel) * Math.min(MAX_WHEEL, Math.max(Math.abs(travel), 10 * SLOP));
    if (!this.sending && dy !== 0) void this.send({ x, y, dy, ms: WHEEL_MS });
  }

  /** Tab stays the browser's, so that the keyboard can leave the screen. */
  key(event: KeyboardEvent): void {
    if (isComposing(event) || event.metaKey || (event.ctrlKey && !event.altKey)) return;
    const key = event.key === "Escape" ? "Back" : KEYS.exec(event.key)?.[0];
    if (!key && event.key.length > 1) return;
    event.preventDefault();
    void this.send(key ? { key } : { text: event.key });
  }

  /** Inputs go in order. Text that is typed while one is on its way goes as one. */
  async send(input: Input): Promise<void> {
    const last = this.queue.at(-1);
    if (last?.text && input.text) last.text += input.text;
    else if (this.queue.length < MAX_QUEUED) this.queue.push(input);
    if (this.sending) return;
    this.sending = true;
    for (let next = this.queue.shift(); next; next = this.queue.shift()) {
      this.fault.value = await askHub("device.gesture", { ...next, session: this.session() }).then(() => null, faultOf);
      // What followed a lost input would land in the wrong place.
      if (this.fault.value) this.queue.length = 0;
      this.sent();
    }
    this.sending = false;
  }
}
