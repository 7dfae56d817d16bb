import { digest } from "../protocol/ids";
import { isOpen, type Mark } from "../protocol/state";
import type { Locator, State } from "../protocol/wire.gen";
import type { Surface } from "./surface";
import { Tracked } from "./tracked";

/** Which thread belongs to which node, and which nodes have a note open. */
export class Threads<N> {
  open: { state: State; tracked: Tracked<N> }[] = [];
  private marks: Mark[] = [];
  private scope = "";

  constructor(private readonly surface: Surface<N>) {}

  set(marks: Mark[], scope: string): void {
    this.marks = marks;
    this.scope = scope;
    const known = new Map(this.open.map(({ tracked }) => [JSON.stringify(tracked.locator), tracked]));
    const wanted = new Map<string, { state: State; tracked: Tracked<N> }>();
    for (const { state, locators } of marks.filter((mark) => isOpen(mark.state))) {
      for (const locator of locators) {
        const key = JSON.stringify(locator);
        const tracked = known.get(key) ?? new Tracked(this.surface, locator, null);
        if (wanted.get(key)?.state !== "working") wanted.set(key, { state, tracked });
      }
    }
    this.open = [...wanted.values()];
  }

  /** The thread of the latest note about a node, else one that is the same whenever it is selected. */
  of(node: N, locator: Locator, place = ""): string {
    const about = ({ locators: [first] }: Mark): boolean =>
      first !== undefined && this.surface.resembles(node, first) && this.surface.find(first, null) === node;
    const known = place ? undefined : this.marks.findLast(about);
    return (
      known?.thread ?? digest([this.scope, this.surface.route(), locator.anchors.path, locator.text, place].join())
    );
  }

  has(thread: string): boolean {
    return this.marks.some((mark) => mark.thread === thread);
  }
}
