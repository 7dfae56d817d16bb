import { defineBackground } from "wxt/utils/define-background";
import { startWorker } from "../worker/start";

export default defineBackground(startWorker);
