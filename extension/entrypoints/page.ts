import { defineUnlistedScript } from "wxt/utils/define-unlisted-script";
import { answerWorker } from "../overlay/dom/answer";

export default defineUnlistedScript(() => {
  if (globalThis.layoutDeltaGate) answerWorker(globalThis.layoutDeltaGate);
});
