/** Decides which elements are examined, and when: once as the page comes to rest, and again half a second on. */
import type { Ground } from "../../protocol/wire.gen";
import { boxOf, flatParent, focusedElement, isWithin } from "../dom";
import type { Examiner } from "./exam";
import { hiddenChildOf, openingSign } from "./signs";
import type { Tape } from "./tape";

/** How long an element has to become visible. */
export const GRACE_MS = 500;
/** How long an exam waits for something that is still revealing its element. */
const LONGEST_WAIT_MS = 6000;
const MAX_SUBJECTS = 24;

const MESSAGE =
  "[role=alert], [id*=error i], [class*=error i], [class*=invalid i], [class*=toast i], [class*=snackbar i]";
/** A stronger ground replaces a weaker one. */
const STRENGTH: Ground[] = ["moved", "focused", "watched", "closed", "filled", "shown", "mounted", "opened"];

interface Subject {
  ground: Ground;
  since: number;
  sign?: string;
  /** Whether the sign that opened it is still there. */
  holds?(): boolean;
  examined?: boolean;
}

/** Whether an element has faded out, and still lies over the whole view. */
function blocksPage(element: Element): boolean {
  const [{ opacity, position }, { w, h }, root] = [getComputedStyle(element), boxOf(element), element.getRootNode()];
  if (opacity !== "0" || position !== "fixed" || w < 0.9 * innerWidth || h < 0.9 * innerHeight) return false;
  const hit = (root instanceof ShadowRoot ? root : document).elementFromPoint(innerWidth / 2, innerHeight / 2);
  return hit !== null && isWithin(hit, element);
}

export class Subjects {
  private readonly pending = new Map<Element, Subject>();

  constructor(private readonly tape: Tape) {}

  get waiting(): boolean {
    return this.pending.size > 0;
  }

  /** Whether some subject has had no exam yet. */
  get unexamined(): boolean {
    return [...this.pending.values()].some(({ examined }) => !examined);
  }

  add(element: Element, subject: Subject): void {
    if (element === document.body || element === document.documentElement) return;
    const known = this.pending.get(element);
    if (known && STRENGTH.indexOf(known.ground) >= STRENGTH.indexOf(subject.ground)) return;
    if (this.pending.size >= MAX_SUBJECTS) {
      for (const other of this.pending.keys()) if (!other.isConnected) this.pending.delete(other);
    }
    // What has only moved leaves room for what appears.
    if (known || this.pending.size < (subject.ground === "moved" ? MAX_SUBJECTS / 4 : MAX_SUBJECTS))
      this.pending.set(element, subject);
  }

  attribute(element: Element, name: string, from: string | null, to: string | null): void {
    const sign = openingSign(name, from, to);
    if (!sign) return;
    const holds = (): boolean => openingSign(name, from, element.getAttribute(name)) !== undefined;
    this.add(element, { ground: "opened", since: this.tape.now(), sign, holds });
  }

  /** An element that was seen and then hidden has been closed. */
  hidden(element: Element): void {
    for (const other of this.pending.keys()) if (isWithin(other, element)) this.pending.delete(other);
    if (blocksPage(element))
      this.add(element, { ground: "closed", since: this.tape.now(), holds: () => blocksPage(element) });
  }

  toggled(element: Element): void {
    const holds = (): boolean => element.matches(":popover-open");
    if (holds()) this.add(element, { ground: "opened", since: this.tape.now(), sign: "popover", holds });
  }

  /** A message is meant to be read once it has its words. */
  filled(element: Element, since: number): void {
    const holds = (): boolean => element.textContent !== "";
    if (element.matches(MESSAGE) && !element.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
      this.add(element, { ground: "filled", since, holds });
  }

  /** A fade shows nothing of an element that its own visibility hides. */
  fadedIn(element: Element): void {
    const holds = (): boolean => {
      const { opacity, visibility } = getComputedStyle(element);
      return (
        opacity !== "0" &&
        visibility === "hidden" &&
        flatParent(element)?.checkVisibility({ visibilityProperty: true }) === true
      );
    };
    if (holds()) this.add(element, { ground: "opened", since: this.tape.now(), sign: "fade", holds });
  }

  /** What was examined once belongs to the action before, and the next one may close or cover it. */
  action(now: number): void {
    for (const [element, { examined }] of this.pending) if (examined) this.pending.delete(element);
    for (const element of this.tape.watched.keys()) this.add(element, { ground: "watched", since: now });
  }

  keyboardMoved(now: number): void {
    const element = focusedElement();
    if (!element?.matches(":focus-visible")) return;
    this.add(element, { ground: "focused", since: now, holds: () => focusedElement() === element });
  }

  frame(now: number, resting: boolean, examiner: Examiner, isUnderWay: (element: Element) => boolean): void {
    for (const [element, subject] of this.pending) {
      const { ground, since, sign, holds, examined } = subject;
      const early = now - since < GRACE_MS;
      if (early && (examined || !resting)) continue;
      const loading = [element, ...[...element.getElementsByTagName("img")].slice(0, 1)].some(
        (image) => image instanceof HTMLImageElement && !image.complete,
      );
      if (!element.isConnected || holds?.() === false || now - since > LONGEST_WAIT_MS) this.pending.delete(element);
      else if (loading || isUnderWay(element)) subject.examined ||= resting;
      else {
        subject.examined = true;
        if (!early) this.pending.delete(element);
        const exam = { ...examiner.exam(element, ground), sign, early };
        this.tape.add(null, { kind: "exam", t: now, since, exam });
        const hidden = sign && !/^(-|hidden|aria-hidden|popover|fade)/.test(sign) && hiddenChildOf(element);
        if (hidden)
          this.tape.add(null, {
            kind: "exam",
            t: now,
            since,
            exam: { ...examiner.exam(hidden, "wrapped"), sign, early },
          });
      }
    }
  }
}
