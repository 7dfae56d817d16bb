/** The device view: a bar, the screen, and the inbox beside it. */
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { packageOf } from "../../protocol/device";
import type { Fault } from "../../protocol/failure";
import { TextButton } from "../button";
import { Panel } from "../panel/panel";
import type { Stage } from "./stage";
import { deviceFaultText, deviceWords } from "./words";

/** For these the hub's own words name the cause, which the sentence for a code cannot. */
const WITH_DETAIL = ["no_adb", "screen_unread", "edit_failed", "unsupported", "wrong_app", "internal", "too_large"];

function Remark({ fault, role }: { fault: Fault; role: "alert" | "note" }): JSX.Element {
  return (
    <p class={role === "alert" ? "trouble" : "limit"} role={role}>
      {deviceFaultText(fault)} {WITH_DETAIL.includes(fault.code) && <small lang="en">{fault.message}</small>}
    </p>
  );
}

function Bar({ stage: { feed, seen, touching, touch, canvas } }: { stage: Stage }): JSX.Element {
  const w = deviceWords();
  const [devices, device] = [feed.devices.value, feed.device.value];
  return (
    <header>
      <select
        aria-label={w.device}
        value={device?.serial ?? ""}
        onChange={({ currentTarget }) => feed.choose(currentTarget.value)}
      >
        {!device && <option value="">{w.choose}</option>}
        {devices.map(({ serial, model }) => (
          <option key={serial} value={serial}>
            {model === serial || devices.length === 1 ? model : `${model} (${serial})`}
          </option>
        ))}
      </select>
      <span class="app">{packageOf(seen.value?.page.url ?? "")}</span>
      {Object.entries(w.keys).map(
        ([key, label]) => touching.value && <TextButton key={key} label={label} onClick={() => touch.send({ key })} />,
      )}
      <label>
        {w.touch}
        <input
          type="checkbox"
          role="switch"
          aria-checked={touching.value}
          checked={touching.value}
          disabled={!seen.value}
          onChange={({ currentTarget }) => {
            touching.value = currentTarget.checked;
            touch.fault.value = null;
            canvas.focus();
          }}
        />
      </label>
    </header>
  );
}

export function View({ stage }: { stage: Stage }): JSX.Element {
  const w = deviceWords();
  const room = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!room.current) return;
    room.current.append(stage.canvas);
    new ResizeObserver(() => stage.repaint()).observe(room.current);
  }, [stage]);
  const { canvas, feed, seen, touching, frozen } = stage;
  Object.assign(canvas, { tabIndex: 0, role: "application", ariaLabel: w.screen, hidden: !seen.value });
  const fault = feed.fault.value ?? stage.overrides.fault.value ?? stage.touch.fault.value;
  return (
    <div class="device">
      <main>
        <Bar stage={stage} />
        <div class={feed.fault.value ? "room stale" : "room"} ref={room} />
        <div class="remarks">
          {fault && <Remark fault={fault} role="alert" />}
          {seen.value?.limits?.map((limit) => (
            <Remark key={limit.message} fault={limit} role="note" />
          ))}
          {seen.value && <p class="limit">{frozen.value ? w.frozen : touching.value ? w.touching : w.pointing}</p>}
        </div>
      </main>
      <Panel />
    </div>
  );
}
