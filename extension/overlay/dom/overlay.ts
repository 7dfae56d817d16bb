/** The overlay in one frame of a page: it joins the model to the DOM and to the worker. */
import { host } from "../../probe/host";
import { continueRefs } from "../../probe/refs";
import { askWorker, type Restored, type ToPage, type Typed } from "../../protocol/calls";
import type { Command, SavedEdit, Selection, Settings } from "../../protocol/state";
import type { Box } from "../../protocol/wire.gen";
import { type Desk, Model } from "../model";
import { painter } from "../painter";
import { scene } from "../scene";
import { type Hint, WORDS } from "../words";
import { Dock } from "./dock";
import { freeze } from "./freeze";
import type { Gate } from "./gate";
import { Guard } from "./guard";
import { Input } from "./input";
import { Keeper } from "./keeper";
import type { Layer } from "./layer";
import { domSurface } from "./surface";

/** How often marks catch up with the page when nothing is going on. */
const IDLE_MS = 250;
const MAX_CAUSE = 200;

/** A message that fails because the worker is restarting or gone is followed by a fresh start. */
function tell(sent: Promise<unknown>): Promise<unknown> {
  return sent.catch(() => undefined);
}

export class Overlay implements Desk<Element> {
  private readonly model = new Model(domSurface, this);
  private readonly guard = new Guard();
  private readonly keeper: Keeper;
  private readonly input: Input;
  private readonly paint: ReturnType<typeof painter>;
  private readonly hint: HTMLElement;
  /** Only the top frame has the card. */
  private readonly dock: Dock | null;
  private settings: Settings;
  private route = domSurface.route();
  private href = location.href;
  /** Where the selection is while a child frame has it. */
  private remote: Box | null = null;
  private thaw: AbortController | null = null;
  private told = { anchor: "", usable: true, hint: "" };
  private wantsFocus: boolean;
  private published: Promise<unknown> | undefined;
  private frame = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly gate: Gate,
    private readonly layer: Layer,
    restored: Restored,
  ) {
    const { signal } = gate;
    this.paint = painter(this.layer.add("marks"));
    this.hint = this.layer.add("hint");
    this.hint.role = "status";
    this.dock = window === top ? new Dock(this.layer, restored.token) : null;
    this.keeper = new Keeper(this.layer, (move) => this.guard.quietly(move));
    this.input = new Input(gate, this.model, this.guard, this.keeper, {
      redraw: () => this.redraw(),
      everywhere: (command) => {
        this.command(command);
        tell(askWorker("share", command));
      },
    });
    this.settings = restored.settings;
    this.wantsFocus = restored.cardFocused && restored.selection !== undefined;
    this.load(restored);

    addEventListener("scroll", () => this.scrolled(), { capture: true, passive: true, signal });
    signal.addEventListener("abort", () => {
      this.model.edits.load([]);
      this.freeze(false);
      this.guard.hold(null);
      this.guard.repay();
    });
    gate.handle = (event) => this.attempt(() => this.input.handle(event));
    for (const event of gate.early.splice(0)) gate.handle(event);
  }

  command(command: Command): void {
    if (command.type === "pickKey") {
      this.input.hear(command.held);
      this.input.seeking ||= command.seeking === true;
    } else if (command.type !== "escape" || this.model.hasSelection) {
      this.attempt(() => this.model.run(command));
    }
    this.draw();
  }

  refresh({ marks, only, scope, settings }: ToPage["refresh"]["params"]): void {
    this.settings = settings;
    this.gate.pickKey = settings.pickKey;
    this.model.hint = !settings.hintSeen;
    if (this.dock) this.dock.title = WORDS[settings.language].card;
    this.model.setMarks(marks, scope, only);
    // A hidden tab gets no frames, and its finished edits must go all the same.
    this.draw();
  }

  place({ box, height, focus }: ToPage["dock"]["params"]): boolean {
    if (box !== undefined) this.remote = box;
    if (height && this.dock) this.dock.height = height;
    this.draw();
    if (focus) this.guard.quietly(() => this.dock?.focus());
    return this.layer.usable;
  }

  async takeTyped(last: boolean): Promise<Typed> {
    // The card must hear of a pick before it gets the keys that followed.
    await this.published;
    return this.keeper.handOver(last);
  }

  async veil(on: boolean): Promise<Box | null> {
    this.layer.content.classList.toggle("veiled", on);
    // The picture is of the next frame that is painted.
    if (on) await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    return this.dock?.box ?? null;
  }

  publish(selection: Selection | null, edits: SavedEdit[], picked: boolean): void {
    if (picked || !selection) this.guard.hold(this.model.selected.first);
    if (!selection) this.guard.repay();
    else this.remote = null;
    this.published = tell(askWorker("publish", { selection, edits, picked, nextRef: continueRefs(0) }));
  }

  focusCard(node: Element | null): void {
    this.draw();
    if (!this.layer.usable) return;
    if (!this.dock?.focused) this.keeper.take(node);
    if (this.keeper.waiting || this.dock?.focused) tell(this.summon());
  }

  freeze(frozen: boolean): void {
    this.thaw?.abort();
    this.thaw = frozen ? new AbortController() : null;
    if (this.thaw) freeze(this.thaw.signal);
    else this.guard.repay();
  }

  hintSeen(): void {
    tell(askWorker("hintSeen", undefined));
  }

  private async summon(): Promise<void> {
    await this.published;
    if (!(await askWorker("summon", this.model.extent()))) this.keeper.giveBack();
  }

  private load(restored: Restored): void {
    host.frame = restored.frame;
    host.address = restored.address;
    continueRefs(restored.refFloor);
    this.model.restore(restored.edits, restored.selection);
    this.refresh(restored);
  }

  private scrolled(): void {
    if (this.remote) tell(askWorker("anchor", {}));
    this.redraw();
  }

  private redraw(): void {
    this.frame ||= requestAnimationFrame(() => this.draw());
  }

  /** Runs work that reads the page. If that fails, the page gets its input back, and the user the cause. */
  private attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      // To draw again would read the page again.
      cancelAnimationFrame(this.frame);
      this.frame = 0;
      this.model.abandon(error);
      this.paint([]);
      if (this.dock) this.dock.anchor = null;
      this.layer.keepOnTop(null, false);
      this.keeper.giveBack();
      this.dock?.draw(false);
      this.report(null);
    }
  }

  private draw(): void {
    this.attempt(() => this.drawAll());
  }

  private drawAll(): void {
    const { model, input, layer, dock } = this;
    cancelAnimationFrame(this.frame);
    clearTimeout(this.timer);
    this.frame = 0;
    if (this.gate.isOver()) return;
    this.followRoute();
    model.follow();
    input.highlight();
    input.releaseCursor();
    // No event says that the focus has gone from the card into a frame that cannot be read.
    const { activeElement } = document;
    if (activeElement instanceof HTMLIFrameElement && host.frameOf(activeElement) === undefined)
      this.gate.used.add(activeElement);

    const shapes = [...scene(model), ...input.shields()];
    const anchor = this.anchor();
    // A page that replaces its root element takes the card with it, and the card's focus.
    this.wantsFocus ||= dock?.anchor != null && anchor !== null && !layer.element.isConnected;
    if (dock) [dock.anchor, dock.through] = [anchor, input.pressed];
    if (shapes.length > 0 || anchor || input.picking || model.frozen) {
      layer.keepOnTop(model.hover ?? model.selected.first, dock !== null && anchor !== null);
    } else if (layer.element.isConnected) {
      layer.keepOnTop(null, false);
    }
    this.paint(shapes);
    if (!input.pressed && (!anchor || !layer.usable)) this.keeper.giveBack();
    if (layer.element.isConnected) dock?.draw(model.drag !== null || model.marquee !== null || input.seeking);
    this.report(anchor);

    const busy = input.picking || model.hasSelection || model.threads.open.some(({ state }) => state === "working");
    if (busy) this.redraw();
    else if (model.edits.all.length + model.threads.open.length > 0 || anchor)
      this.timer = setTimeout(() => this.redraw(), IDLE_MS);
  }

  /** The card stays where it was while its element cannot be seen. */
  private anchor(): Box | null {
    const { model, dock } = this;
    if (!model.hasSelection) return this.remote;
    return model.extent() ?? dock?.anchor ?? model.selected.pick?.targets?.[0]?.node.box ?? null;
  }

  private report(anchor: Box | null): void {
    const { told, layer, model } = this;
    const key = model.drag ? told.anchor : JSON.stringify(anchor);
    if (!this.dock && anchor && key !== told.anchor) tell(askWorker("anchor", { box: anchor }));
    if (layer.usable !== told.usable) tell(askWorker("docked", layer.usable));
    const hint = this.hintNow(anchor !== null);
    if (JSON.stringify(hint) !== told.hint) this.showHint(hint);
    this.told = { anchor: key, usable: layer.usable, hint: JSON.stringify(hint) };
    if (this.wantsFocus && anchor) {
      this.wantsFocus = false;
      this.focusCard(null);
    }
  }

  private hintNow(selecting: boolean): Hint {
    const words = WORDS[this.settings.language];
    if (this.model.fault) return [[words.unread, this.model.fault.message.slice(0, MAX_CAUSE)]];
    if (!this.dock) return [];
    if (!this.layer.usable) return words.inPanel;
    if (this.model.frozen) return words.frozen;
    return this.model.hint && (selecting || this.input.picking) ? words.first : [];
  }

  private showHint(hint: Hint): void {
    const key = this.settings.pickKey.replace("Control", "Ctrl");
    const parts = hint.map(([input, effect]) => {
      const part = document.createElement("span");
      part.append(Object.assign(document.createElement("b"), { textContent: input.replace("KEY", key) }), effect);
      return part;
    });
    this.hint.replaceChildren(...parts);
  }

  /** A router can make this another page without loading one, and that page has its own edits. */
  private followRoute(): void {
    if (this.href === location.href) return;
    const before = this.route;
    [this.href, this.route] = [location.href, domSurface.route()];
    if (this.route !== before) this.reopen();
    else if (this.model.hasSelection) this.model.outdate();
  }

  /** Starts from what the worker has for the page. */
  private reopen(): void {
    this.model.restore([], undefined);
    this.remote = null;
    this.guard.hold(null);
    tell(askWorker("restore", undefined).then((restored) => this.load(restored)));
  }
}
