import { defineUnlistedScript } from "wxt/utils/define-unlisted-script";
import { answerProbe } from "../sources/answer";

// Runs in the page's own world, and only once someone asks for an element's source.
export default defineUnlistedScript({ globalName: false, main: answerProbe });
