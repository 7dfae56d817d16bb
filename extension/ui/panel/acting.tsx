/** The tabs in which an agent is acting, each with Stop. */
import type { JSX } from "preact";
import { ACTING_WORDS } from "../../protocol/acting";
import { askWorker } from "../../protocol/calls";
import { Status } from "../presence";
import { attempt, live, settings } from "../stores";

export function Actors(): JSX.Element {
  const words = ACTING_WORDS[settings().language];
  return (
    <>
      {live()
        .all("acting")
        .map(({ tab, agent, stopped }) => (
          <div key={tab} style={{ display: "flex", gap: 8, alignItems: "center", justifyContent: "space-between" }}>
            <Status state={stopped ? "none" : "busy"}>
              {`${stopped ? words.stopped : words.acting(agent)}: ${live().get(`tab:${tab}`)?.tab.title ?? ""}`}
            </Status>
            <button type="button" onClick={() => attempt(askWorker("stopAgents", { tab, stopped: !stopped }))}>
              {stopped ? words.allow : words.stop}
            </button>
          </div>
        ))}
    </>
  );
}
