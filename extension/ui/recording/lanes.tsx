/** A recording drawn as a lane for each element, with its anomalies marked. */
import type { JSX } from "preact";
import type { Anomaly, EventType, Mention, Timeline, TimelineEvent } from "../../protocol/wire.gen";
import { words } from "../stores";
import { seconds } from "./controls";

const MAX_LANES = 14;
const UNDRAWN: EventType[] = ["stable", "animation_progressed", "animation_finished"];
const TONES: Partial<Record<EventType, string>> = {
  user_action: "action",
  animation_started: "motion",
  rect_changed: "motion",
  scroll_changed: "motion",
  layout_shift_detected: "warning",
  longtask_detected: "warning",
  console_error: "warning",
  request_failed: "warning",
};

interface Lane {
  element?: Mention;
  events: TimelineEvent[];
  anomalies: Anomaly[];
}

/** The page's own lane comes first, then those at fault, then the rest as they began to change. */
function lanesOf({ events = [], anomalies = [] }: Timeline): Lane[] {
  const lanes = new Map<string, Lane>([["", { events: [], anomalies: [] }]]);
  const laneOf = (element?: Mention): Lane => {
    const lane = lanes.get(element?.ref ?? "") ?? { element, events: [], anomalies: [] };
    lanes.set(element?.ref ?? "", lane);
    return lane;
  };
  for (const anomaly of anomalies) laneOf(anomaly.element).anomalies.push(anomaly);
  for (const event of events) {
    if (!UNDRAWN.includes(event.type))
      laneOf(event.type === "user_action" ? undefined : event.element).events.push(event);
  }
  return [...lanes.values()];
}

interface Props {
  timeline: Timeline;
  time: number;
  seek(time: number): void;
}

export function Lanes({ timeline, time, seek }: Props): JSX.Element {
  const w = words().recording;
  const { duration } = timeline;
  const share = (ms: number): string => `${(100 * Math.min(ms, duration)) / Math.max(1, duration)}%`;
  const lanes = lanesOf(timeline);
  return (
    <div class="lanes">
      {lanes.slice(0, MAX_LANES).map(({ element, events, anomalies }) => (
        <div class="lane" key={element?.ref}>
          <span class="name" title={element?.text}>
            {element?.label ?? w.page}
          </span>
          <span class="track">
            {events.map(({ type, t, duration: length = 0, detail = "" }) => (
              <i
                key={`${type} ${t} ${detail}`}
                data-tone={TONES[type]}
                title={`${type} ${detail}`}
                style={{ left: share(t), width: share(Math.min(length, duration - t)) }}
              />
            ))}
            {anomalies.map(({ kind, t }) => (
              <button
                type="button"
                key={`${kind} ${t}`}
                aria-label={w.kinds[kind]}
                title={w.kinds[kind]}
                style={{ left: share(t) }}
                onClick={() => seek(t)}
              />
            ))}
            <b style={{ left: share(time) }} />
          </span>
        </div>
      ))}
      <div class="lane">
        <span class="name">{`${seconds(time)} / ${seconds(duration)} ${w.second}`}</span>
        <input
          type="range"
          aria-label={w.position}
          max={duration}
          value={time}
          onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber)}
        />
      </div>
      {lanes.length > MAX_LANES && <small>{w.moreLanes(lanes.length - MAX_LANES)}</small>}
    </div>
  );
}
