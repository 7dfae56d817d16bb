/** Record and Stop, and the strip that stands for a recording until a note takes it. */
import type { JSX } from "preact";
import { askWorker } from "../../protocol/calls";
import type { Timeline } from "../../protocol/wire.gen";
import { IconButton, TextButton } from "../button";
import { attempt, live, settings, words } from "../stores";
import "./recording.css";

export function seconds(ms: number): string {
  return (ms / 1000).toLocaleString(settings().language, { maximumFractionDigits: ms < 1000 ? 2 : 1 });
}

export function record(tab: number, on: boolean): void {
  void attempt(askWorker("record", { tab, on }));
}

export function RecordButton({ tab }: { tab: number }): JSX.Element | null {
  if (live().get(`tab:${tab}`)?.tab.device) return null;
  const running = live().get(`recording:${tab}`)?.running === true;
  return (
    <IconButton
      icon="record"
      label={words().recording.record}
      pressed={running}
      onClick={() => record(tab, !running)}
    />
  );
}

/** Says what a recording holds, and draws it in the side panel, opening that if a card asks. */
export function RecordingLink({ timeline: { id, duration, anomalies = [] } }: { timeline: Timeline }): JSX.Element {
  const w = words().recording;
  const view = async (): Promise<void> => {
    const inCard = window !== top;
    await Promise.all([
      askWorker("viewRecording", id),
      inCard && askWorker("openPanel", await askWorker("whichTab", location.hash.slice(1))),
    ]);
  };
  return (
    <TextButton
      label={`${w.attached(seconds(duration))}, ${w.faults(anomalies.length)}`}
      onClick={() => attempt(view())}
    />
  );
}

export function RecordingStrip({ tab }: { tab: number }): JSX.Element | null {
  const w = words().recording;
  const recording = live().get(`recording:${tab}`);
  if (!recording) return null;
  const { running, timeline } = recording;
  return (
    <div class="recording" data-running={running}>
      <span class="dot" />
      <span class="about" aria-live="polite">
        {running ? w.running : <RecordingLink timeline={timeline} />}
        {!running && <small>{timeline.ended ? w.stoppedByItself : w.withNextNote}</small>}
      </span>
      {running ? (
        <button type="button" class="solid" onClick={() => record(tab, false)}>
          {w.stop}
        </button>
      ) : (
        <IconButton icon="close" label={w.remove} onClick={() => attempt(askWorker("dropRecording", tab))} />
      )}
    </div>
  );
}
