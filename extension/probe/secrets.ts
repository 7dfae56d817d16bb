import { placed } from "../protocol/box";
import type { Boxes } from "../protocol/wire.gen";
import { boxOf, queryDeep } from "./dom";
import { host } from "./host";

const SECRET_PURPOSE = /cc-|password|one-time-code/i;
const SECRET_NAME = /pass(w|phrase|code)|pwd|card.?(num|no\b)|cc.?num|cv[vc]|(\b|_)csc|security.?code/i;
const PICTURE = /^(data:)?image\/|^[^?#]*\.(svg|png|jpe?g|gif|webp|avif)($|[?#])/i;

/** Passwords, hidden inputs and card fields. A password that is being shown as text is still one. */
export function isSecret(field: Element): boolean {
  const named = ["name", "id", "aria-label", "placeholder"].map((name) => field.getAttribute(name) ?? "").join(" ");
  return (
    /^(password|hidden)$/i.test(field.getAttribute("type") ?? "") ||
    SECRET_PURPOSE.test(field.getAttribute("autocomplete") ?? "") ||
    SECRET_NAME.test(named)
  );
}

function mayHoldSecret(element: Element): boolean {
  if (element instanceof HTMLIFrameElement) return host.frameOf(element) === undefined;
  if (element.matches("input, select, textarea")) return isSecret(element);
  // The other ways to embed a document are never asked.
  return !["type", "src", "data"].some((name) => PICTURE.test(element.getAttribute(name) ?? ""));
}

/** What no picture may show: secret fields, and frames that cannot be asked for theirs. */
export function secrets(): Boxes {
  const hidden = queryDeep("input, select, textarea, iframe, frame, object, embed").filter(mayHoldSecret);
  return { boxes: hidden.map((element) => placed(boxOf(element), host.place)) };
}
