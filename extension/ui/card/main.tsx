import { computed } from "@preact/signals";
import { render } from "preact";
import { askWorker } from "../../protocol/calls";
import { attempt, live, openStores } from "../stores";
import "../base.css";
import "./card.css";
import { catchUp, focusField, holdKeys } from "./ahead";
import { Broken, TabCard } from "./card";

// The page can make its own copy of this frame, but does not know the token.
const [tab] = await Promise.all([askWorker("whichTab", location.hash.slice(1)), openStores()]).catch((error) => {
  render(<Broken error={error} />, document.body);
  throw error;
});
holdKeys();
render(<TabCard tab={tab} />, document.body);
computed(() => live().get(`tab:${tab}`)?.summons).subscribe(() => {
  if (document.hasFocus()) focusField();
  void catchUp(tab);
});

new ResizeObserver(() => {
  const height = Math.ceil(document.body.getBoundingClientRect().height);
  if (height > 0) void attempt(askWorker("cardState", { tab, height }));
}).observe(document.body);

let leaving = false;
addEventListener("pagehide", () => {
  leaving = true;
});
for (const type of ["focus", "blur"]) {
  addEventListener(type, () => leaving || attempt(askWorker("cardState", { tab, focused: type === "focus" })));
}
if (document.hasFocus()) void attempt(askWorker("cardState", { tab, focused: true }));
