import { defineUnlistedScript } from "wxt/utils/define-unlisted-script";
import { serveReplay } from "../probe/record/replay";

export default defineUnlistedScript(serveReplay);
