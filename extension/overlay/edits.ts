import { isStill, NO_DELTA, plus, since, sum } from "../protocol/box";
import { newId } from "../protocol/ids";
import { isOpen, type Mark, type SavedEdit } from "../protocol/state";
import type { Box } from "../protocol/wire.gen";
import type { Change, Surface } from "./surface";
import { Tracked } from "./tracked";

const MAX_UNDO = 100;
/** How often an edit is checked against the page when nothing suggests a change. */
const RECHECK_MS = 250;

export class LiveEdit<N> {
  /** The page has taken over, so the change is no longer shown, only drawn as a target. */
  lifted = false;
  /** The box that the page gives the node now. */
  restNow: Box;
  seen: Box | null = null;
  checkedAt = 0;

  constructor(
    readonly tracked: Tracked<N>,
    public saved: SavedEdit,
    /** The viewport at the last check. */
    public view: Box,
  ) {
    this.restNow = saved.rest;
  }

  /** Where the node would be without the edit, and where the user wants it. */
  boxes(): { from: Box; to: Box } | null {
    const shown = this.tracked.box();
    if (!shown) return null;
    const { delta, rest } = this.saved;
    if (this.lifted) return { from: shown, to: plus(shown, since(plus(rest, delta), this.restNow)) };
    return { from: plus(shown, sum(NO_DELTA, delta, -1)), to: shown };
  }
}

/** The live edits of one page. Each belongs to no note, or to those that it was sent with. */
export class Edits<N> {
  all: LiveEdit<N>[] = [];
  private marks: Mark[] = [];
  private history: { tracked: Tracked<N>; saved?: SavedEdit }[][] = [];

  constructor(private readonly surface: Surface<N>) {}

  /** Replaces every edit, as when the page becomes another. */
  load(saved: SavedEdit[]): void {
    for (const edit of this.all) this.drop(edit);
    this.all = saved.map(
      (one) => new LiveEdit(new Tracked(this.surface, one.locator, null), one, this.surface.viewport()),
    );
    this.history = [];
  }

  of(node: N | null): LiveEdit<N> | undefined {
    return node ? this.all.find((edit) => edit.tracked.node === node) : undefined;
  }

  /** The change that is being shown on a node. */
  changeOf(node: N | null): Change {
    const edit = this.of(node);
    return edit && !edit.lifted ? edit.saved : { delta: NO_DELTA, hidden: false };
  }

  get canUndo(): boolean {
    return this.history.length > 0;
  }

  /** Notes how some nodes stand, for undo to go back to. */
  checkpoint(nodes: Tracked<N>[]): void {
    this.history.push(nodes.map((tracked) => ({ tracked, saved: this.of(tracked.node)?.saved })));
    if (this.history.length > MAX_UNDO) this.history.shift();
  }

  undo(): void {
    for (const { tracked, saved } of this.history.pop() ?? []) {
      const edit = this.of(tracked.node);
      if (edit) this.drop(edit);
      if (saved && tracked.node) this.add(tracked, saved);
    }
  }

  /** Changes a node. No change at all is no edit. */
  set(tracked: Tracked<N>, { delta, hidden }: Change, by?: "drag" | "nudge"): void {
    const { node, locator } = tracked;
    const [old, nudged] = [this.of(node), by === "nudge"];
    if (!node) return;
    if (isStill(delta) && !hidden) {
      if (old) this.drop(old);
    } else if (old && !old.lifted) {
      // What was sent stays as it was sent, so going further is a new edit.
      const sent = this.markOf(old.saved.id) !== undefined;
      old.saved = { ...old.saved, delta, hidden, nudged, ...(sent && { id: newId(), continues: old.saved.id }) };
      this.show(old, by === "drag");
    } else {
      if (old) this.drop(old);
      this.add(tracked, { id: newId(), locator, rest: this.surface.restBox(node), delta, hidden, nudged });
    }
  }

  /** Shows in full what a drag has left passing. */
  land(node: N | null): void {
    const edit = this.of(node);
    if (edit) this.show(edit);
  }

  /** Takes in where the notes stand. A finished note drops its own edits, unless they were missed. */
  setMarks(marks: Mark[]): void {
    this.marks = marks;
    for (const edit of this.all) edit.checkedAt = 0;
  }

  /** Keeps every edit true to the page, and reports whether any changed. */
  follow(): boolean {
    let changed = false;
    for (const edit of this.all) {
      const mark = this.markOf(edit.saved.id);
      const awaited =
        mark?.state === "done" && (!mark.verdict || mark.verdict === "pending" || mark.verdict === "differs");
      // Only a note lifts an edit, so a lifted one with no note has outlived the history.
      if (mark ? !isOpen(mark.state) && !awaited : edit.lifted) {
        this.drop(edit);
        this.history = this.history.filter((step) => !step.some(({ tracked }) => tracked.node === edit.tracked.node));
        changed = true;
      } else {
        changed = this.check(edit, mark) || changed;
      }
    }
    return changed;
  }

  private check(edit: LiveEdit<N>, mark: Mark | undefined): boolean {
    const before = edit.tracked.node;
    const replaced = edit.tracked.follow();
    const { node } = edit.tracked;
    if (replaced && before) this.surface.preview(before, null);
    const shown = edit.tracked.box();
    const moved = !shown || !edit.seen || !isStill(since(shown, edit.seen));
    if (!node || !shown || (!replaced && !moved && performance.now() - edit.checkedAt < RECHECK_MS)) return replaced;

    edit.restNow = this.surface.restBox(node);
    edit.checkedAt = performance.now();
    const shift = since(edit.restNow, edit.saved.rest);
    const wasLifted = edit.lifted;
    const inWork = (of: Mark | undefined): boolean => of?.state === "working" || of?.state === "done";
    // A window that changes size moves things too, and that is nobody's edit.
    const resized = !isStill(since(this.surface.viewport(), edit.view));
    edit.view = this.surface.viewport();
    edit.lifted = mark?.state === "done" || (inWork(mark) && !isStill(shift) && (wasLifted || !resized));
    const rebased = !edit.lifted && !isStill(shift);
    if (rebased) {
      // When the agent lands the edit that this one continues, the place that was asked for stays put.
      const landed = !resized && inWork(this.markOf(edit.saved.continues));
      const delta = landed ? sum(edit.saved.delta, shift, -1) : edit.saved.delta;
      edit.saved = { ...edit.saved, rest: edit.restNow, delta, ...(landed && { continues: undefined }) };
    }
    const changed = replaced || rebased || edit.lifted !== wasLifted;
    if (changed) this.show(edit);
    edit.seen = edit.tracked.box();
    return changed;
  }

  /** Of the notes that carried an edit, the one that has got furthest. */
  private markOf(id: string | undefined): Mark | undefined {
    const carriers = this.marks.filter((mark) => id !== undefined && mark.edits.includes(id));
    const having = (state: string): Mark | undefined => carriers.findLast((mark) => mark.state === state);
    return having("done") ?? having("working") ?? having("queued") ?? carriers.at(-1);
  }

  private add(tracked: Tracked<N>, saved: SavedEdit): void {
    const edit = new LiveEdit(new Tracked(this.surface, tracked.locator, tracked.node), saved, this.surface.viewport());
    this.all = [...this.all, edit];
    this.show(edit);
  }

  private drop(edit: LiveEdit<N>): void {
    if (edit.tracked.node) this.surface.preview(edit.tracked.node, null);
    this.all = this.all.filter((other) => other !== edit);
  }

  private show(edit: LiveEdit<N>, passing = false): void {
    if (edit.tracked.node) this.surface.preview(edit.tracked.node, edit.lifted ? null : edit.saved, passing);
    edit.seen = edit.tracked.box();
  }
}
