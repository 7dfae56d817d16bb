/** The side panel's part: Record, and the drawn timeline with its replay. */
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { askWorker } from "../../protocol/calls";
import type { Timeline } from "../../protocol/wire.gen";
import { IconButton } from "../button";
import { askHub, attempt, live, words } from "../stores";
import { RecordingStrip, record, seconds } from "./controls";
import { Lanes } from "./lanes";
import type { Player } from "./player";

function Drawing({ timeline }: { timeline: Timeline }): JSX.Element {
  const w = words().recording;
  const { id, duration, startedAt, replay = 0, anomalies = [] } = timeline;
  const stage = useRef<HTMLDivElement>(null);
  const player = useRef<Promise<Player> | undefined>(undefined);
  const [cue, setCue] = useState<{ from: number; playing: boolean } | undefined>(undefined);
  const [time, setTime] = useState(0);

  useEffect(() => () => void player.current?.then((one) => one.destroy()), []);
  useEffect(() => {
    const root = stage.current;
    if (!cue) return;
    setTime(cue.from);
    if (!root) return;
    player.current ??= Promise.all([import("./player"), askHub("recording.replay", { id })]).then(
      ([{ createPlayer }, { text }]) => createPlayer(root, text, startedAt),
    );
    const life = new AbortController();
    const follow = (began: number): void => {
      const now = Math.min(duration, cue.from + performance.now() - began);
      if (life.signal.aborted || !cue.playing) return;
      setTime(now);
      if (now < duration) requestAnimationFrame(() => follow(began));
      else setCue({ from: duration, playing: false });
    };
    const cued = player.current.then((one) => {
      if (!life.signal.aborted) one.show(cue.from, cue.playing);
      follow(performance.now());
    });
    void attempt(cued);
    return () => life.abort();
  }, [cue]);

  const playing = cue?.playing === true;
  const seek = (from: number): void => setCue({ from, playing: false });
  return (
    <section class="timeline" aria-label={w.view}>
      <header>
        <h2>{w.view}</h2>
        {replay > 1 && (
          <IconButton
            icon={playing ? "freeze" : "play"}
            label={playing ? w.pause : w.play}
            onClick={() => setCue({ from: !playing && time >= duration ? 0 : time, playing: !playing })}
          />
        )}
        <IconButton icon="close" label={w.close} onClick={() => attempt(askWorker("viewRecording", null))} />
      </header>
      {replay > 1 && <div class="stage" ref={stage} role="img" aria-label={w.replay} hidden={!cue} />}
      <Lanes timeline={timeline} time={time} seek={seek} />
      {anomalies.map(({ kind, t, element, evidence, cause, at }) => (
        <button type="button" class="anomaly" key={`${kind} ${t} ${element?.ref}`} onClick={() => seek(t)}>
          <strong>{w.kinds[kind]}</strong> {element?.label} <time>{`${seconds(t)} ${w.second}`}</time>
          <small lang="en">{`${evidence}: ${cause}${at ? `, ${at.file}${at.line ? `:${at.line}` : ""}` : ""}`}</small>
        </button>
      ))}
    </section>
  );
}

function Viewed({ id }: { id: string }): JSX.Element | null {
  const [timeline, setTimeline] = useState<Timeline | undefined>(undefined);
  useEffect(() => void attempt(askHub("recording.read", { id }).then(setTimeline)), [id]);
  return timeline ? <Drawing timeline={timeline} /> : null;
}

/** front is the tab in front of the panel's window. Failing that, the last enabled one is meant. */
export function Recordings({ front }: { front: number | undefined }): JSX.Element {
  const enabled = live()
    .all("tab")
    .flatMap(({ tab }) => (tab.url && !tab.device ? [tab] : []))
    .sort((a, b) => (b.activeAt ?? 0) - (a.activeAt ?? 0));
  const tab = (enabled.find(({ id }) => id === front) ?? enabled[0])?.id;
  const shown = live()
    .all("recording")
    .filter((recording) => recording.running || recording.tab === tab);
  const viewing = live().get("viewing");
  return (
    <div class="recordings">
      {shown.map((recording) => (
        <RecordingStrip key={recording.tab} tab={recording.tab} />
      ))}
      {tab !== undefined && shown.length === 0 && (
        <button type="button" class="recording" onClick={() => record(tab, true)}>
          <span class="dot" />
          {words().recording.record}
          <small class="about">{enabled.find(({ id }) => id === tab)?.title}</small>
        </button>
      )}
      {viewing && <Viewed key={viewing} id={viewing} />}
    </div>
  );
}
