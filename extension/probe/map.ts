/** The map of a page: what a person sees in it, and what they can use. */
import { placed, shared } from "../protocol/box";
import type { Box, Item, MapQuery, PageMap } from "../protocol/wire.gen";
import { standIn } from "./aim";
import { boxOf, isWithin, viewport } from "./dom";
import { host } from "./host";
import { itemOf, plain } from "./item";
import { pageOf } from "./node";
import { surroundings } from "./outline";
import { refOf } from "./refs";
import { withoutPreviews } from "./rest";
import { GROUPS, roleOf } from "./roles";
import { selectOne } from "./select";
import { type Clippers, hitAt, lineOf, obstacleOf } from "./sight";
import { type Entry, Walk } from "./walk";

/** wire.MapLimit */
const LIMIT = 400;
const TEXT = { inView: 100, whole: 1000 };
const MODAL = "dialog:modal, [aria-modal=true], [role=dialog], [role=alertdialog]";

/** A fixed box over the whole view, with some of the page under it, is a modal that does not say so. */
function isBackdrop(element: Element, leads: Iterable<Element>): boolean {
  const { w, h } = shared(boxOf(element), viewport()) ?? { w: 0, h: 0 };
  if (w * h < 0.9 * innerWidth * innerHeight || getComputedStyle(element).position !== "fixed") return false;
  const apart = (other: Element): boolean =>
    other !== host.overlay && !isWithin(other, element) && !isWithin(element, other);
  const covered = (other: Element): boolean => apart(other) && obstacleOf(other, true)?.by?.ref === refOf(element);
  return document.elementsFromPoint(innerWidth / 2, innerHeight / 2).some(apart) || [...leads].some(covered);
}

/** The open dialog that is on top, and whether it keeps the pointer from the rest of the page. */
function frontmost(leads: Iterable<Element>): { element: Element; modal: boolean } | undefined {
  const [centre, corner] = [hitAt({ x: innerWidth / 2, y: innerHeight / 2 }), hitAt({ x: 1, y: innerHeight - 2 })];
  const line = centre ? [...lineOf(centre)] : [];
  const dialog = [...line, ...leads].find((element) => element.matches(MODAL) && !obstacleOf(element));
  const backdrop = [...line, ...(dialog && corner ? lineOf(corner) : [])].find((at) => isBackdrop(at, leads));
  const element = dialog ?? backdrop;
  const inert = getComputedStyle(document.body ?? document.documentElement).pointerEvents === "none";
  return element && { element, modal: !!backdrop || inert || element.matches(":modal, [aria-modal=true]") };
}

function describe({ element, role, depth, text }: Entry, textLimit: number, known: Clippers): Item {
  if (text === undefined) {
    const item = itemOf(element, role, known);
    const group = GROUPS.has(role);
    // A group's own box may be empty or covered while what is in it shows.
    if (group && item.obstacle?.kind !== "transparent") item.obstacle = undefined;
    const seen = item.obstacle ? standIn(element) : element;
    if (seen === element) return { ...item, depth, group };
    return { ...item, depth, box: placed(boxOf(seen), host.place), obstacle: obstacleOf(seen, true, known) };
  }
  const box = placed(boxOf(element), host.place);
  const obstacle = obstacleOf(element, false, known);
  return { ref: refOf(element), role, name: plain(text, textLimit), box, depth, obstacle };
}

function inFrame({ x, y, w, h }: Box): Box {
  const { place } = host;
  return { x: (x - place.x) / place.scale, y: (y - place.y) / place.scale, w: w / place.scale, h: h / place.scale };
}

export function map({ whole, selector, offset = 0, within }: MapQuery): PageMap {
  const root = selector ? selectOne(selector) : document.documentElement;
  return withoutPreviews(() => {
    const view = within ? inFrame(within) : whole || selector ? undefined : viewport();
    const { away, leads } = selector ? { away: [], leads: undefined } : surroundings(view ?? viewport());
    const textLimit = view ? TEXT.inView : TEXT.whole;
    const walk = new Walk({ view, leads, limit: offset + LIMIT, textLimit });
    const front = leads && frontmost(leads);
    if (front) walk.from(front.element, GROUPS.has(roleOf(front.element)) ? undefined : "overlay");
    walk.from(root);

    const known: Clippers = new Map();
    const items = walk.entries.slice(offset, offset + LIMIT).map((entry) => {
      const item = describe(entry, textLimit, known);
      return front?.modal && entry.element === front.element && item.group ? { ...item, state: ["modal"] } : item;
    });
    const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
    return {
      page: pageOf(),
      extent: { x: -scrollX, y: -scrollY, w: scrollWidth, h: scrollHeight },
      items,
      more: walk.entries.length > offset + LIMIT,
      away: view ? away : [],
      frame: root instanceof HTMLIFrameElement ? host.frameOf(root) : undefined,
    };
  });
}
