/** The side panel: who is listening, the inbox, and the settings. */
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { TabCard } from "../card/card";
import { folderName } from "../describe";
import { OpenDevice } from "../device/open";
import { LinkStatus, present, Status } from "../presence";
import { Recordings } from "../recording/view";
import { link, live, trouble, words } from "../stores";
import { Trouble } from "../trouble";
import { Actors } from "./acting";
import { Inbox } from "./inbox";
import { Options, Sites } from "./options";

export const frontTab = signal<chrome.tabs.Tab | undefined>(undefined);

function Agents(): JSX.Element {
  const w = words();
  return (
    <section class="agents" aria-label={w.agents}>
      <LinkStatus />
      <Actors />
      {link().up && present().length === 0 && <Status state="none">{w.noAgent}</Status>}
      {present().map(({ agent, activity }) => (
        <div key={agent.id} title={agent.project}>
          <Status state={activity}>
            {w.activities[activity](`${agent.name} (${folderName(agent.project) || w.noProject})`)}
          </Status>
        </div>
      ))}
    </section>
  );
}

export function Panel(): JSX.Element {
  const homeless = live()
    .all("tab")
    .find(({ cardInPanel, selection }) => cardInPanel && selection);
  return (
    <div class="panel">
      {homeless ? <TabCard tab={homeless.tab.id} /> : <Agents />}
      {!homeless && <Trouble fault={trouble.value} />}
      <Recordings front={frontTab.value?.id} />
      <Inbox />
      <footer class="options">
        <Sites url={frontTab.value?.url} />
        <Options />
        <OpenDevice />
      </footer>
    </div>
  );
}
