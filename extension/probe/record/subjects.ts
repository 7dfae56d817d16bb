/** Decides which elements are examined, and when: once as the page comes to rest, and again half a second on. */
import type { Ground } from "../../protocol/wire.gen";
import { flatChildren, focusedElement, isWithin } from "../dom";
import type { Examiner } from "./exam";
import type { Tape } from "./tape";

/** How long an element has to become visible. */
export const GRACE_MS = 500;
/** How long an exam waits for something that is still revealing its element. */
const LONGEST_WAIT_MS = 6000;
const MAX_SUBJECTS = 24;

const OPEN_CLASS = /(^|[-_])(open|opened|show|shown|visible|expanded|active|in)$/i;
const CLOSED_CLASS = /(^|[-_])(hidden|hide|closed|collapsed|invisible|d-none)$/i;
const OPEN_STATE = /^(open|active|visible|entered|(delayed|instant)-open)$/;
/** A stronger ground replaces a weaker one. */
const STRENGTH: Ground[] = ["moved", "focused", "watched", "shown", "mounted", "opened"];

interface Subject {
  ground: Ground;
  since: number;
  sign?: string;
  /** Whether the sign that opened it is still there. */
  holds?(): boolean;
  examined?: boolean;
}

export function classesOf(value: string | null): string[] {
  return value?.split(/\s+/).filter(Boolean) ?? [];
}

/** What, in a change of an attribute, says that its element has been opened. */
function openingSign(name: string, from: string | null, to: string | null): string | undefined {
  if (name === "class") {
    const [before, now] = [classesOf(from), classesOf(to)];
    const gained = now.find((one) => OPEN_CLASS.test(one) && !before.includes(one));
    const lost = before.find((one) => CLOSED_CLASS.test(one) && !now.includes(one));
    return gained ? `+${gained}` : lost && `-${lost}`;
  }
  const opens =
    (name === "open" && to !== null) ||
    (name === "hidden" && to === null) ||
    (name === "aria-hidden" && from === "true") ||
    (name === "data-state" && OPEN_STATE.test(to ?? ""));
  return opens ? name : undefined;
}

/** A class that opens a menu is often put on what holds both it and its button. */
function hiddenChildOf(element: Element): Element | undefined {
  const isDrawn = (one: Element): boolean => one.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  return element.childElementCount <= 4 && isDrawn(element)
    ? flatChildren(element).find((child) => !isDrawn(child))
    : undefined;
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
        const hidden = sign?.startsWith("+") && hiddenChildOf(element);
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
