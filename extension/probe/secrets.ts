import { placed } from "../protocol/box";
import type { Boxes } from "../protocol/wire.gen";
import { boxOf, queryDeep } from "./dom";
import { host } from "./host";

const SECRET_PURPOSE = /cc-|password|one-time-code/i;
const SECRET_NAME = /passw|card.?(num|no\b)|cc.?num|\b(cvv|cvc|csc)|security.?code/i;

/** Passwords, hidden inputs and card fields. A password that is being shown as text is still one. */
export function isSecret(field: Element): boolean {
  const named = ["name", "id", "aria-label", "placeholder"].map((name) => field.getAttribute(name) ?? "").join(" ");
  return (
    /^(password|hidden)$/i.test(field.getAttribute("type") ?? "") ||
    SECRET_PURPOSE.test(field.getAttribute("autocomplete") ?? "") ||
    SECRET_NAME.test(named)
  );
}

/** What no picture may show: secret fields, and frames that cannot be asked for theirs. */
export function secrets(): Boxes {
  const hidden = queryDeep("input, select, iframe").filter((element) =>
    element instanceof HTMLIFrameElement ? host.frameOf(element) === undefined : isSecret(element),
  );
  return { boxes: hidden.map((element) => placed(boxOf(element), host.place)) };
}
