import { render } from "preact";
import { askWorker } from "../../protocol/calls";
import { attempt, openStores } from "../stores";
import "../base.css";
import "./card.css";
import { keepTyped } from "./ahead";
import { TabCard } from "./card";

// The page can make its own copy of this frame, but does not know the token.
const [tab] = await Promise.all([askWorker("whichTab", location.hash.slice(1)), openStores()]);
const catchUp = keepTyped(() => askWorker("typed", tab));
render(<TabCard tab={tab} />, document.body);

async function report(height: number): Promise<void> {
  const given = await askWorker("cardState", { tab, height });
  // Focus that was given while this frame was loading went to the blank page before it.
  if (given && !document.hasFocus() && document.activeElement === document.body)
    document.querySelector("textarea")?.focus();
  await catchUp();
}

new ResizeObserver(() => {
  const height = Math.ceil(document.body.getBoundingClientRect().height);
  if (height > 0) void attempt(report(height));
}).observe(document.body);

let leaving = false;
addEventListener("pagehide", () => {
  leaving = true;
});
for (const type of ["focus", "blur"]) {
  addEventListener(type, () => leaving || attempt(askWorker("cardState", { tab, focused: type === "focus" })));
}
if (document.hasFocus()) void attempt(askWorker("cardState", { tab, focused: true }));
