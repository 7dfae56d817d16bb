/** The state of a frame's view: its size, its scrolling, and where its keyboard is. */
import type { View, ViewQuery } from "../protocol/wire.gen";
import { focusedElement } from "./dom";
import { host } from "./host";
import { pageOf } from "./node";
import { selectOne } from "./select";
import { hitAt, lineOf } from "./sight";

const LONGEST_WAIT_MS = 1500;

function focusedFrame(): number {
  const focused = focusedElement();
  if (host.overlay && document.activeElement === host.overlay) return -1;
  return focused?.matches("iframe, frame, object, embed") ? (host.frameOf(focused as HTMLIFrameElement) ?? -1) : 0;
}

export async function view({ selector, dx = 0, dy = 0, quiet = 0 }: ViewQuery): Promise<View> {
  const element = selector ? selectOne(selector) : null;
  const root = document.scrollingElement ?? document.documentElement;
  const line = new Set([root, ...lineOf(element ?? hitAt({ x: innerWidth / 2, y: innerHeight / 2 }) ?? root)]);
  const read = (): View => {
    const scroll = { dx: 0, dy: 0, dw: 0, dh: 0 };
    for (const { scrollLeft, scrollTop } of line) {
      scroll.dx += scrollLeft;
      scroll.dy += scrollTop;
    }
    return { page: pageOf(), scroll, focus: focusedFrame() };
  };
  if (dx || dy) root.scrollBy({ left: dx, top: dy, behavior: "instant" });
  let now = read();
  for (const end = performance.now() + LONGEST_WAIT_MS; quiet > 0 && performance.now() < end; ) {
    await new Promise((later) => setTimeout(later, quiet));
    // A scroll or a resize shows in the page's next frames, which a hidden page never has.
    await new Promise((painted) => {
      requestAnimationFrame(() => requestAnimationFrame(painted));
      setTimeout(painted, LONGEST_WAIT_MS / 2);
    });
    const before = now;
    now = read();
    if (JSON.stringify(before) === JSON.stringify(now)) break;
  }
  return now;
}
