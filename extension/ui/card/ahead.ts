/** Keeps what is typed before the note field is ready, and puts it there in order. */
import { writes } from "../../overlay/keys";

function press(field: HTMLTextAreaElement, key: string): void {
  if (key === "Enter") {
    field.dispatchEvent(new KeyboardEvent("keydown", { key }));
    return;
  }
  const erases = key === "Backspace";
  const { selectionStart, selectionEnd } = field;
  field.setRangeText(erases ? "" : key, Math.max(0, selectionStart - Number(erases)), selectionEnd, "end");
  field.dispatchEvent(new Event("input"));
}

/** earlier gives the keys that the page got while the card loaded. Returns what to call once it is drawn. */
export function keepTyped(earlier: () => Promise<string[]>): () => Promise<void> {
  const keys: string[] = [];
  let fetched: Promise<string[]> | undefined;
  let caughtUp = false;
  const flush = (): void => {
    const field = document.querySelector("textarea");
    if (field && caughtUp) for (const key of keys.splice(0)) press(field, key);
  };
  const keep = (event: KeyboardEvent): void => {
    const early = event.target === document.body || (!caughtUp && event.target instanceof HTMLTextAreaElement);
    if (!event.isTrusted || !early || !writes(event)) return;
    event.preventDefault();
    event.stopPropagation();
    keys.push(event.key);
    document.querySelector("textarea")?.focus();
    flush();
  };
  addEventListener("keydown", keep, true);
  // The field takes the focus as it is drawn, and must be whole first.
  addEventListener("focusin", () => queueMicrotask(flush));
  return async () => {
    if (fetched) return;
    fetched = earlier();
    try {
      keys.unshift(...(await fetched));
    } finally {
      caughtUp = true;
      flush();
    }
  };
}
