import { render } from "preact";
import { dispatch, type Message } from "../../protocol/calls";
import { answerOf } from "../../protocol/failure";
import { openStores } from "../stores";
import "../base.css";
import "../card/card.css";
import "../panel/panel.css";
import "./device.css";
import { listen } from "./input";
import { Stage } from "./stage";
import { View } from "./view";

await openStores();
const stage = new Stage();
listen(stage);
render(<View stage={stage} />, document.body);

chrome.runtime.onMessage.addListener((message: Message, sender, respond) => {
  // An extension's page also hears what other documents say to the worker.
  if (sender.documentId !== undefined || sender.tab || !Object.hasOwn(stage.handlers, message.method)) return false;
  void answerOf(() => dispatch(stage.handlers, message, undefined)).then(respond);
  return true;
});
void stage.feed.run(stage);
