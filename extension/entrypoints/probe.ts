import { defineUnlistedScript } from "wxt/utils/define-unlisted-script";
import { lodge } from "../probe/devtools";

// The extension never runs this one: the hub injects it into the pages that it reaches over CDP.
export default defineUnlistedScript(lodge);
