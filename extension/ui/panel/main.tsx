import { render } from "preact";
import { openStores } from "../stores";
import "../base.css";
import "../card/card.css";
import "./panel.css";
import { frontTab, Panel } from "./panel";

async function findFrontTab(): Promise<void> {
  [frontTab.value] = await chrome.tabs.query({ active: true, currentWindow: true });
}

chrome.tabs.onActivated.addListener(findFrontTab);
chrome.tabs.onUpdated.addListener(findFrontTab);
await Promise.all([openStores(), findFrontTab()]);
render(<Panel />, document.body);
