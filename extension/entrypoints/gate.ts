import { defineUnlistedScript } from "wxt/utils/define-unlisted-script";
import { openGate } from "../overlay/dom/gate";

// Not a WXT content script, whose wrapper announces itself to the page.
export default defineUnlistedScript(openGate);
