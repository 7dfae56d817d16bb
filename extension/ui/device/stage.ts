/** Joins the overlay to a device's screen and to the worker, as Overlay does for a web page. */
import { effect, signal } from "@preact/signals";
import { Dock } from "../../overlay/dom/dock";
import { Layer } from "../../overlay/dom/layer";
import { type Desk, Model } from "../../overlay/model";
import { painter } from "../../overlay/painter";
import { Pointer } from "../../overlay/pointer";
import { scene } from "../../overlay/scene";
import { WORDS } from "../../overlay/words";
import { placed } from "../../protocol/box";
import { askWorker, type Handlers, type ToView } from "../../protocol/calls";
import type { SavedEdit, Selection } from "../../protocol/state";
import type { Box, Capture } from "../../protocol/wire.gen";
import { attempt } from "../stores";
import { Feed, type Viewer } from "./feed";
import { Overrides } from "./overrides";
import { paint, type Still } from "./picture";
import { DeviceSurface } from "./surface";
import { Touch } from "./touch";
import { play } from "./video";

const MAX_SCALE = 1.5;
/** How often the selection and the edits catch up while nothing is going on. */
const IDLE_MS = 130;

export class Stage implements Desk<string>, Viewer {
  readonly canvas = document.createElement("canvas");
  /** The last capture, without its nodes and its image. */
  readonly seen = signal<Capture | null>(null);
  /** The switch that passes input to the device. */
  readonly touching = signal(false);
  readonly frozen = signal(false);
  readonly feed = new Feed();
  readonly surface = new DeviceSurface(() => this.edited());
  readonly model = new Model<string>(this.surface, this);
  readonly pointer = new Pointer(this.model);
  readonly overrides = new Overrides(() => this.surface.overrides());
  readonly touch = new Touch(
    () => this.session,
    () => this.feed.hurry(),
  );
  /** The browser's pixels to a dp. */
  scale = 1;

  private readonly layer = new Layer(new AbortController().signal);
  private readonly marks = this.layer.add("marks");
  private readonly paintMarks = painter(this.marks);
  private dock: Dock | null = null;
  private session = "";
  private entered = { screen: "", project: "" };
  private still: (Still & { url: string }) | null = null;
  private video: { of: string; life: AbortController; frame: VideoFrame | null } | null = null;
  /** Where the selection was last seen. */
  private anchor: Box | null = null;
  private stale = true;
  private frame = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  readonly handlers: Handlers<ToView> = {
    command: (command) => {
      this.model.run(command);
      this.draw();
    },
    refresh: ({ marks, only, scope, settings }) => {
      if (this.dock) this.dock.title = WORDS[settings.language].card;
      this.model.setMarks(marks, scope, only);
      this.draw();
      // An outcome follows a rebuild, during which the failing captures have slowed down.
      if (only && this.feed.fault.value) this.feed.hurry();
    },
    dock: ({ height, focus }) => {
      if (height && this.dock) this.dock.height = height;
      this.draw();
      if (focus) this.dock?.focus();
      return true;
    },
    // Focus that was given while the card was loading went to the blank page before it.
    typed: () => ({ keys: [], waiting: this.dock?.focused ?? false }),
    still: () => this.still?.url,
  };

  constructor() {
    this.marks.style.transformOrigin = "0 0";
    this.layer.keepOnTop(null, false);
    effect(() => this.followVideo());
    document.addEventListener("visibilitychange", () => this.followVideo());
  }

  get holding(): boolean {
    return this.pointer.pressed || this.frozen.value;
  }

  async show(session: string, { refs, parts = [], image, ...capture }: Capture): Promise<void> {
    const bitmap = image ? await createImageBitmap(await (await fetch(image)).blob()) : undefined;
    const { page, project = "", shown = [] } = capture;
    const screen = `${session} ${page.url}`;
    const moved = screen !== this.entered.screen;
    const restored =
      (moved || project !== this.entered.project) && (await askWorker("enterScreen", { session, page, project }));

    // From here nothing waits, so the tree and the picture change together.
    if (bitmap || !capture.picture) this.still?.image.close();
    const changes = new Map(shown.map(({ ref, delta, hidden = false }) => [ref, { delta, hidden }]));
    if (bitmap && image) this.still = { image: bitmap, url: image, shown: changes };
    else this.still = capture.picture && this.still ? { ...this.still, shown: changes } : null;
    this.surface.load(page, refs ?? (capture.tree === this.seen.value?.tree ? undefined : []), parts);
    [this.session, this.entered] = [session, { screen, project }];
    if (JSON.stringify(capture) !== JSON.stringify(this.seen.value) || moved) {
      this.seen.value = capture;
      this.stale = true;
    }
    if (restored) {
      this.dock ??= new Dock(this.layer, restored.token);
      if (moved) this.model.restore(restored.edits, restored.selection);
      this.handlers.refresh(restored);
    }
    this.draw();
    this.overrides.see(capture.live ? session : undefined, shown);
  }

  publish(selection: Selection | null, edits: SavedEdit[], picked: boolean): void {
    void attempt(askWorker("publishScreen", { selection, edits, picked, image: picked ? this.still?.url : undefined }));
  }

  focusCard(): void {
    this.draw();
    this.dock?.focus();
  }

  freeze(frozen: boolean): void {
    this.frozen.value = frozen;
  }

  /** The view says how it is used all the time, and has no hint to dismiss. */
  hintSeen(): void {}

  /** Has the screen painted again too, as when its room changes. */
  repaint(): void {
    this.stale = true;
    this.redraw();
  }

  redraw(): void {
    this.frame ||= requestAnimationFrame(() => this.draw());
  }

  private edited(): void {
    this.repaint();
    queueMicrotask(() => this.overrides.send());
  }

  /**
   * Video plays where the boxes keep up with it, which takes the agent, or are not in use. It starts
   * anew when the screen turns.
   */
  private followVideo(): void {
    const [seen, touching, frozen] = [this.seen.value, this.touching.value, this.frozen.value];
    const fits = touching || (seen?.live && !this.overrides.fault.value);
    const wanted = seen?.picture && fits && !frozen && !this.feed.fault.value && !document.hidden;
    const of = wanted ? `${this.session} ${seen.page.width}` : undefined;
    if (of === this.video?.of) return;
    this.video?.life.abort();
    this.video?.frame?.close();
    const video: Stage["video"] = of ? { of, life: new AbortController(), frame: null } : null;
    this.video = video;
    this.repaint();
    if (!video) return;
    const show = (frame: VideoFrame | null): void => {
      video.frame?.close();
      video.frame = frame;
      this.repaint();
    };
    void play(this.session, show, video.life.signal);
  }

  private draw(): void {
    const { model, canvas, dock, surface } = this;
    cancelAnimationFrame(this.frame);
    clearTimeout(this.timer);
    this.frame = 0;
    const [view, room] = [surface.viewport(), canvas.parentElement];
    if (!room || view.w === 0) return;
    model.follow();
    if (this.stale) {
      this.stale = false;
      this.scale = Math.min(MAX_SCALE, room.clientWidth / view.w, room.clientHeight / view.h);
      Object.assign(canvas.style, { width: `${view.w * this.scale}px`, height: `${view.h * this.scale}px` });
      paint(canvas, surface, this.video?.frame ?? this.still);
    }
    const { x, y } = canvas.getBoundingClientRect();
    this.marks.style.transform = `translate(${x}px, ${y}px) scale(${this.scale})`;
    this.paintMarks(scene(model));
    const picked = model.selected.pick?.targets?.[0]?.node.box;
    this.anchor = model.hasSelection ? (model.extent() ?? this.anchor ?? picked ?? view) : null;
    if (dock) {
      // The card keeps off the whole screen, beside the selection.
      dock.anchor = this.anchor && placed({ ...this.anchor, x: 0, w: view.w }, { x, y, scale: this.scale });
      dock.draw(model.drag !== null || model.marquee !== null);
    }
    if (model.hasSelection && !document.hidden) this.timer = setTimeout(() => this.redraw(), IDLE_MS);
  }
}
