/** Starts and stops the person's recordings, and holds each until a note takes it. */
import type { Handlers } from "../protocol/calls";
import type { RecordingCalls } from "../protocol/recording";
import type { Timeline } from "../protocol/wire.gen";
import { askProbe, framesOf } from "./frames";
import { callHub, wakeHub } from "./hub";
import { command, startOverlays } from "./overlays";
import { live } from "./stores";
import { stateOf, syncTabs } from "./tabs";

/** The toolbar says that a tab is being recorded, wherever the card is. A tab that has closed shows nothing. */
export function showRecording(tabId: number): void {
  const text = live.get(`recording:${tabId}`)?.running ? "REC" : null;
  chrome.action.setBadgeText({ tabId, text } as chrome.action.BadgeTextDetails).catch(() => undefined);
}

async function keep(tab: number, running: boolean, timeline: Timeline): Promise<void> {
  await live.set(`recording:${tab}`, { tab, running, timeline: { ...timeline, events: undefined } });
  showRecording(tab);
}

export async function forgetRecording(tab: number): Promise<undefined> {
  await live.remove(`recording:${tab}`);
  showRecording(tab);
}

/** A note is about an element: with none selected, the one at fault, else the first that changed, else the page. */
async function selectSubject(tab: number, { anomalies = [], events = [] }: Timeline): Promise<void> {
  if (stateOf(tab).selection) return;
  const [top] = await framesOf(tab);
  const changed = events.filter(({ minor }) => !minor).slice(0, 5);
  for (const selector of [...[...anomalies, ...changed].map(({ element }) => element?.ref), "body"]) {
    const tree = selector?.startsWith("f")
      ? undefined
      : selector && (await askProbe(top, "tree", { selector, maxDepth: 0 }).catch(() => undefined));
    const node = tree ? tree.nodes?.[0] : undefined;
    if (!node || node.box.w * node.box.h === 0) continue;
    await startOverlays(tab);
    return command(tab, { type: "select", ref: node.ref });
  }
}

async function stop(tab: number): Promise<Timeline | undefined> {
  const recording = live.get(`recording:${tab}`);
  if (!recording?.running) return recording?.timeline;
  try {
    const timeline = await callHub("recording.stop", { id: recording.timeline.id });
    await keep(tab, false, timeline);
    return timeline;
  } catch (error) {
    // A hub that was killed has lost it, and Stop must not be left on show.
    await forgetRecording(tab);
    throw error;
  }
}

/** The id of the recording that goes with a tab's next note. Sending stops it. */
export async function recordingFor(tab: number): Promise<string | undefined> {
  return (await stop(tab))?.id;
}

export async function recordingEnded(timeline: Timeline): Promise<object> {
  const recording = live.all("recording").find((one) => one.timeline.id === timeline.id);
  if (recording?.running) await keep(recording.tab, false, timeline);
  return {};
}

export const recordingHandlers: Handlers<RecordingCalls, unknown> = {
  async record({ tab, on }) {
    if (on) {
      wakeHub();
      await syncTabs();
      await keep(tab, true, await callHub("recording.start", stateOf(tab).tab));
      return;
    }
    const timeline = await stop(tab);
    if (!timeline) return;
    await live.set("viewing", timeline.id);
    // The tab may have closed or left the site, and the recording can be looked at all the same.
    await selectSubject(tab, timeline).catch(() => undefined);
  },
  async dropRecording(tab) {
    if (live.get("viewing") === (await stop(tab))?.id) await live.remove("viewing");
    return forgetRecording(tab);
  },
  async viewRecording(id) {
    await (id ? live.set("viewing", id) : live.remove("viewing"));
  },
};
