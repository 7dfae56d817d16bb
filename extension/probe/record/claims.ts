/** Sets what an element says of its state after an action beside how the page is drawn. */
import { digest } from "../../protocol/ids";
import type { Claim } from "../../protocol/wire.gen";
import type { Examiner } from "./exam";
import { classesOf } from "./signs";
import { GRACE_MS } from "./subjects";
import type { Tape } from "./tape";

const TOGGLES = ["aria-checked", "aria-pressed", "aria-selected"];
const POPOVER = "popover-open";
const FLAGS = ["open", "hidden"];
const BOX = "input:is([type=checkbox], [type=radio])";
const STATEFUL = `[aria-expanded], [aria-checked], [aria-pressed], [role=tab][aria-selected], ${BOX}`;
const PAINT = (
  "display visibility opacity color background border outline box-shadow transform translate scale rotate content " +
  "inset margin width height font-weight text-decoration fill stroke stroke-dashoffset filter clip-path mask-image"
).split(" ");
const PICTURE = ["src", "href", "xlink:href", "d", "points", "name", "icon"];
const MAX_PAINTED = 16;
const MAX_PENDING = 12;

interface Pending {
  attribute: string;
  before: string;
  since: number;
  /** When the press that began it was let go. */
  released?: number;
  classes?: string[];
  /** How it was drawn while it was pressed, and once it was released. */
  paints?: string[];
  examined?: boolean;
}

function stateOf(element: Element, attribute: string): string {
  if (attribute === "checked" && element instanceof HTMLInputElement) return String(element.checked);
  if (attribute === POPOVER) return String(element.matches(":popover-open"));
  return FLAGS.includes(attribute) ? String(element.hasAttribute(attribute)) : (element.getAttribute(attribute) ?? "");
}

/** A digest of how a control is drawn, with what stands in for a hidden checkbox. */
function paintOf(control: Element): string {
  const around =
    control instanceof HTMLInputElement ? [control.parentElement ?? control, ...(control.labels ?? [])] : [control];
  const parts = around.flatMap((root) => [root, ...[...root.querySelectorAll("*")].slice(0, MAX_PAINTED)]);
  const styles = parts.flatMap((part) => [null, "::before", "::after"].map((pseudo) => getComputedStyle(part, pseudo)));
  const drawn = styles.filter((style, at) => at % 3 === 0 || style.content !== "none");
  const pictures = parts.flatMap((part) => PICTURE.map((name) => part.getAttribute(name)));
  return digest(
    JSON.stringify([
      control.textContent,
      pictures,
      drawn.map((style) => PAINT.map((name) => style.getPropertyValue(name))),
    ]),
  );
}

/** The browser draws a plain checkbox itself. */
function isNative(control: Element): boolean {
  const drawn = control.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && control.clientWidth > 2;
  return control.matches(BOX) && drawn && getComputedStyle(control).appearance !== "none";
}

function controlledBy(element: Element, attribute: string): { target?: Element; controls?: string } {
  if (attribute === "hidden" || attribute === POPOVER) return { target: element };
  if (attribute === "open") return { target: element.querySelector("details[open] > :not(summary)") ?? element };
  if (attribute !== "aria-expanded" && attribute !== "aria-selected") return {};
  const [controls] = classesOf(element.getAttribute("aria-controls"));
  if (!controls && attribute === "aria-expanded") return { target: element.nextElementSibling ?? undefined };
  const root = element.getRootNode();
  const target = controls && (root instanceof Document || root instanceof ShadowRoot) && root.getElementById(controls);
  return { target: target || undefined, controls };
}

export class Claims {
  private readonly pending = new Map<Element, Pending>();

  constructor(private readonly tape: Tape) {}

  get waiting(): boolean {
    return this.pending.size > 0;
  }

  get unexamined(): boolean {
    return [...this.pending.values()].some(({ examined }) => !examined);
  }

  /** Remembers the control under a press, before the page has seen the press. */
  press(target: Element, now: number): void {
    for (const [element, { examined }] of this.pending) if (examined) this.pending.delete(element);
    const control = target.closest(STATEFUL) ?? target.closest("label")?.control;
    if (!control?.matches(STATEFUL) || isNative(control)) return;
    const attribute = ["aria-expanded", ...TOGGLES].find((name) => control.hasAttribute(name)) ?? "checked";
    const paints = attribute === "aria-expanded" ? undefined : [paintOf(control)];
    const classes = [...control.classList];
    this.pending.set(control, { attribute, before: stateOf(control, attribute), since: now, classes, paints });
  }

  /** A control loses its :active look before its click is handled. An exam while it was held came too soon. */
  release(): void {
    for (const [control, pending] of this.pending) {
      if (stateOf(control, pending.attribute) === pending.before) pending.paints?.push(paintOf(control));
      Object.assign(pending, { examined: false, released: this.tape.now() });
    }
  }

  attribute(element: Element, attribute: string, from: string | null): void {
    const claims =
      attribute === "aria-expanded" ||
      (attribute === "open" && element.matches("dialog, details")) ||
      (attribute === "hidden" && element.matches('[hidden]:not([hidden="until-found"])') && element.checkVisibility());
    if (!claims || this.pending.size >= MAX_PENDING) return;
    const before = FLAGS.includes(attribute) ? String(from !== null) : (from ?? "");
    this.pending.set(element, { attribute, before, since: this.pending.get(element)?.since ?? this.tape.now() });
  }

  /** A popover that has closed should have gone. */
  toggled(element: Element): void {
    if (element.matches("[popover]:not(:popover-open)") && element.checkVisibility())
      this.pending.set(element, { attribute: POPOVER, before: "true", since: this.tape.now() });
  }

  frame(now: number, resting: boolean, examiner: Examiner, isUnderWay: (element: Element) => boolean): void {
    for (const [element, pending] of this.pending) {
      const { attribute, before, since, released = since, classes, paints, examined } = pending;
      const early = now - released < GRACE_MS;
      if (early && (examined || !resting)) continue;
      const { target, controls } = controlledBy(element, attribute);
      if (element.isConnected && isUnderWay(target ?? element)) {
        pending.examined ||= resting;
        continue;
      }
      pending.examined = true;
      if (!early || !element.isConnected) this.pending.delete(element);
      if (!element.isConnected) continue;
      const changed = classes && [...new Set(classes).symmetricDifference(new Set(element.classList))];
      const repainted = paints?.includes(paintOf(element)) === false;
      const claim: Claim = { attribute, before, now: stateOf(element, attribute), controls, repainted, early };
      const exam = target && { ...examiner.exam(target, "controlled"), early };
      this.tape.add(element, { kind: "exam", t: now, since, exam, claim: { ...claim, class: changed?.join(" ") } });
    }
  }
}
