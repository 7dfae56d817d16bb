import { NO_DELTA, sum, union } from "../protocol/box";
import { type Fault, faultOf } from "../protocol/failure";
import type { Command, Mark, Mode, SavedEdit, Selection } from "../protocol/state";
import type { Box } from "../protocol/wire.gen";
import { type Drag, keptOpen } from "./drag";
import { Edits } from "./edits";
import type { Press } from "./pointer";
import { Selected } from "./selected";
import { dragged } from "./snap";
import type { Surface } from "./surface";
import { Threads } from "./threads";

/** How long the selection must hold still before the card hears of its new box. */
const QUIET_MS = 120;

/** What the overlay needs from wherever it runs. */
export interface Desk<N> {
  /** picked is set when the selection is a new one, which wants a picture. */
  publish(selection: Selection | null, edits: SavedEdit[], picked: boolean): void;
  /** Gives the note field the focus, unless that would close node. */
  focusCard(node: N | null): void;
  freeze(frozen: boolean): void;
  hintSeen(): void;
}

/** The overlay's state, and the commands that change it. */
export class Model<N> {
  readonly edits: Edits<N>;
  readonly threads: Threads<N>;
  readonly selected: Selected<N>;
  /** The node that a click would pick. */
  hover: N | null = null;
  press: Press<N> | null = null;
  marquee: Box | null = null;
  drag: Drag<N> | null = null;
  mode: Mode | undefined;
  hint = false;
  frozen = false;
  /** Why the last selection was given up. */
  fault: Fault | null = null;
  /** When the pointer's last gesture ended. */
  pointedAt = 0;
  private marks: Mark[] = [];
  private shown = { chat: true, details: false };
  private staleSince = 0;
  private revealing = false;

  constructor(
    readonly surface: Surface<N>,
    private readonly desk: Desk<N>,
  ) {
    this.edits = new Edits(surface);
    this.threads = new Threads(surface);
    this.selected = new Selected(surface, this.threads);
  }

  get hasSelection(): boolean {
    return this.selected.items.length > 0;
  }

  restore(edits: SavedEdit[], saved: Selection | undefined): void {
    this.edits.load(edits);
    this.selected.restore(saved?.pick.targets?.map(({ locator }) => locator) ?? [], saved?.thread ?? "", saved);
    this.mode = saved?.mode;
    this.shown = { chat: saved?.chat ?? true, details: saved?.details ?? false };
  }

  /** Replaces the marks of the notes that only names, or else all. */
  setMarks(marks: Mark[], scope: string, only?: string[]): void {
    const replaced = new Set(only);
    const others = only ? this.marks.filter(({ id }) => !replaced.has(id)) : [];
    this.marks = [...others, ...marks].sort((a, b) => a.at - b.at);
    this.edits.setMarks(this.marks);
    this.threads.set(this.marks, scope);
  }

  /** Catches up with the page. It runs before every frame that is drawn. */
  follow(): void {
    for (const { tracked } of this.threads.open) tracked.follow();
    // Checking an edit lifts it for an instant, which would cost a drag a frame.
    const edited = !this.drag && this.edits.follow();
    if (this.selected.follow()) this.outdate();
    if (this.revealing && this.selected.first) {
      this.revealing = false;
      this.surface.reveal(this.selected.first);
      this.picked();
    }
    const stale = this.staleSince > 0 && performance.now() - this.staleSince > QUIET_MS;
    if (!this.drag && (edited || stale)) this.publish();
  }

  /** Has the selection described anew once it holds still. */
  outdate(): void {
    this.staleSince = performance.now();
  }

  /** The box that the card keeps off: the selection, and the places that it came from. */
  extent(): Box | null {
    if (this.selected.region) return this.selected.region;
    const boxes = this.selected.items.flatMap((item) => {
      const edit = this.edits.of(item.node)?.boxes();
      return edit ? [edit.from, edit.to] : (item.box() ?? []);
    });
    return boxes.length > 0 ? boxes.reduce(union) : null;
  }

  select(node: N | null, region?: Box): void {
    this.selected.set(node, region);
    this.mode = undefined;
    this.shown.chat = true;
    this.picked();
  }

  toggle(node: N): void {
    this.selected.toggle(node);
    this.picked();
  }

  /** Gives up the selection after a failure to read the page, since a card could only show it wrong. */
  abandon(error: unknown): void {
    this.fault = faultOf(error);
    this.hover = this.press = this.marquee = this.drag = null;
    this.selected.set(null);
    this.publish();
  }

  /** Ends a gesture: the card hears of it, and gets the focus. */
  settle(picked = false): void {
    this.drag?.drop();
    this.drag = null;
    this.publish(picked);
    if (this.hasSelection) this.desk.focusCard(this.selected.first);
  }

  run(command: Command): void {
    switch (command.type) {
      case "step":
      case "select": {
        const node = command.type === "step" ? this.selected.relative(command.step) : this.surface.byRef(command.ref);
        if (!node) return;
        this.surface.reveal(node);
        this.select(node);
        return;
      }
      case "reveal":
        this.selected.restore(command.locators, command.thread);
        this.shown.chat = this.revealing = true;
        return;
      case "deselect":
        if (this.hasSelection) this.select(null);
        return;
      case "escape":
        if (this.press) this.cancel();
        else if (command.at >= this.pointedAt) this.escape();
        return;
      case "cancel":
        this.cancel();
        return;
      case "freeze":
        this.frozen = command.frozen;
        this.desk.freeze(command.frozen);
        break;
      case "mode":
        this.mode = this.mode === command.mode ? undefined : command.mode;
        break;
      case "show":
        this.shown[command.part] = command.open;
        break;
      case "undo":
        this.edits.undo();
        break;
      case "nudge":
      case "hide":
      case "reset":
        this.edit(command);
        break;
      case "pickKey":
        return;
    }
    this.publish();
  }

  private edit(command: Command): void {
    const items = command.type === "reset" ? this.selected.items : this.selected.movable;
    const hide = items.some(({ node }) => !this.edits.changeOf(node).hidden);
    this.edits.checkpoint(items);
    for (const item of items) {
      const { delta, hidden } = this.edits.changeOf(item.node);
      const shown = item.box();
      if (command.type === "nudge" && shown) {
        const corner = this.mode === "resize" ? ({ x: "right", y: "bottom" } as const) : null;
        const step = keptOpen(shown, dragged(corner, command.dx, command.dy), corner);
        this.edits.set(item, { delta: sum(delta, step), hidden }, "nudge");
      } else {
        this.edits.set(item, command.type === "hide" ? { delta, hidden: hide } : { delta: NO_DELTA, hidden: false });
      }
    }
  }

  private cancel(): void {
    if (!this.press) return;
    if (this.drag) this.edits.undo();
    this.press = this.marquee = null;
    this.settle();
  }

  private escape(): void {
    if (this.fault) {
      this.fault = null;
    } else if (this.hint) {
      this.hint = false;
      this.desk.hintSeen();
    } else if (this.shown.chat && this.hasSelection && this.threads.has(this.selected.thread)) {
      this.shown.chat = false;
    } else if (this.shown.details) {
      this.shown.details = false;
    } else if (this.mode) {
      this.mode = undefined;
    } else if (this.hasSelection) {
      this.selected.set(null);
    } else {
      this.run({ type: "freeze", frozen: false });
    }
    this.publish();
  }

  private picked(): void {
    this.fault = null;
    this.selected.follow();
    this.settle(true);
  }

  private publish(picked = false): void {
    this.staleSince = 0;
    const { selected, edits, mode, frozen } = this;
    const pick = selected.describe(edits);
    const selection: Selection | null = pick && {
      pick,
      thread: selected.thread,
      mode,
      frozen,
      ...this.shown,
      canUndo: edits.canUndo,
      canReset: selected.items.some(({ node }) => edits.of(node)),
      missing: selected.items.every((item) => !item.box()),
    };
    this.desk.publish(
      selection,
      edits.all.map(({ saved }) => saved),
      picked,
    );
  }
}
