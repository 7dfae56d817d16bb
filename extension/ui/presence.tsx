/** Who would get a note, and whether they are listening. */
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Activity, Presence, Route, RouteQuery } from "../protocol/wire.gen";
import { TextButton } from "./button";
import { folderName } from "./describe";
import { askHub, link, live, words } from "./stores";
import { Detail, faultText } from "./trouble";

const BEST_FIRST: Activity[] = ["listening", "busy", "idle", "away"];

/** Nobody is present while the hub cannot be reached, whatever was last heard. */
export function present(): Presence[] {
  return link().up ? (live().get("roster")?.agents ?? []) : [];
}

/** The hub's answer to a query, asked again whenever it may have changed. */
export function useRoute(query: RouteQuery, version?: number | string): Route | null {
  const [answer, setAnswer] = useState<Route | null>(null);
  const { tab, thread, requestId } = query;
  const agents = present().map(({ agent }) => agent);
  const key = JSON.stringify([link().up, agents, tab?.url, tab?.served, tab?.for, thread, requestId, version]);
  useEffect(() => {
    let current = true;
    askHub("note.route", query).then(
      (route) => current && setAnswer(route),
      () => current && setAnswer(null), // the link's own state says why
    );
    return () => {
      current = false;
    };
  }, [key]);
  return answer;
}

export function Status({ state, children }: { state: Activity | "none"; children: ComponentChildren }): JSX.Element {
  return (
    <div class="status" role="status" data-state={state}>
      <span>{children}</span>
    </div>
  );
}

export function LinkStatus(): JSX.Element | null {
  const state = link();
  if (state.up) return null;
  if (!state.fault) return <Status state="none">{words().connecting}</Status>;
  return (
    <Status state="none">
      {faultText(state.fault)} <Detail fault={state.fault} />
    </Status>
  );
}

/** One button for each agent, for a note that none may take by itself. */
export function Chooser({ route, choose }: { route: Route; choose(agent: string): void }): JSX.Element {
  const w = words();
  return (
    <>
      {w.noRecipient(folderName(route.project))} {w.sendTo}:{" "}
      {present().map(({ agent }) => (
        <TextButton
          key={agent.id}
          label={`${agent.name} (${folderName(agent.project) || w.noProject})`}
          onClick={() => choose(agent.id)}
        />
      ))}
    </>
  );
}

export function Recipient({ route, choose }: { route: Route | null; choose(agent: string): void }): JSX.Element {
  const w = words();
  if (!link().up) return <LinkStatus />;
  if (present().length === 0) return <Status state="none">{w.noAgent}</Status>;
  if (!route) return <Status state="none">{w.connecting}</Status>;
  const [best] = present()
    .filter(({ agent }) => route.recipients?.includes(agent.id))
    .sort((a, b) => BEST_FIRST.indexOf(a.activity) - BEST_FIRST.indexOf(b.activity));
  if (!best) {
    return (
      <Status state="none">
        <Chooser route={route} choose={choose} />
      </Status>
    );
  }
  const { name, project } = best.agent;
  return (
    <Status state={best.activity}>
      {w.activities[best.activity](project ? `${name} (${folderName(project)})` : name)}
    </Status>
  );
}
