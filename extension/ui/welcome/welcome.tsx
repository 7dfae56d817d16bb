/** The first-run page: each link's state, live, and the command that mends it. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { askWorker } from "../../protocol/calls";
import type { Presence } from "../../protocol/wire.gen";
import { TextButton } from "../button";
import { folderName } from "../describe";
import { present } from "../presence";
import { attempt, kept, link, trouble, words } from "../stores";
import { faultText, Trouble } from "../trouble";

interface Step {
  name: string;
  /** What was seen, if the link works. */
  seen: string | false;
  help: string;
  command: string;
}

function steps(): Step[] {
  const [w, state, pairing] = [words().welcome, link(), kept().get("pairing")];
  const fault = state.up ? undefined : state.fault;
  const reached = state.up || (!pairing && fault !== undefined && fault.code !== "host_missing");
  const names = (agents: Presence[]): string | false =>
    agents.length > 0 &&
    agents.map(({ agent }) => [agent.name, folderName(agent.project)].filter(Boolean).join(" · ")).join(", ");
  const why = fault ? faultText(fault) : words().connecting;
  return [
    {
      name: w.host,
      seen: reached && (pairing ? w.paired(pairing.port) : w.native),
      help: pairing ? why : w.hostMend,
      command: pairing ? "layout-delta pair" : "layout-delta setup",
    },
    { name: w.hub, seen: state.up && w.running, help: `${why} ${w.hubMend}`, command: "layout-delta doctor" },
    {
      name: w.agent,
      seen: names(present().filter(({ activity }) => activity !== "away")),
      help: w.agentMend,
      command: "layout-delta setup --client NAME",
    },
    {
      name: w.listening,
      seen: names(present().filter(({ activity }) => activity === "listening" || activity === "busy")),
      help: w.listeningMend,
      command: w.say,
    },
  ];
}

function Pairing(): JSX.Element {
  const w = words().welcome;
  const [code, setCode] = useState("");
  const pair = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (await attempt(askWorker("pair", code))) setCode("");
  };
  return (
    <section>
      <h2>{w.pairing}</h2>
      <p>{w.pairingHelp}</p>
      <code>layout-delta pair</code>
      <form onSubmit={pair}>
        <input
          aria-label={w.code}
          placeholder="5175-XXXX-XXXX-XXXX"
          autocomplete="off"
          spellcheck={false}
          value={code}
          onInput={({ currentTarget }) => setCode(currentTarget.value)}
        />
        <button type="submit" class="solid">
          {w.pair}
        </button>
        {kept().get("pairing") && <TextButton label={w.unpair} onClick={() => attempt(askWorker("pair", null))} />}
      </form>
      <Trouble fault={trouble.value} />
    </section>
  );
}

export function Welcome(): JSX.Element {
  const w = words().welcome;
  const all = steps();
  const broken = all.findIndex(({ seen }) => !seen);
  return (
    <main>
      <h1>
        <img src="/icon/128.png" alt="" /> Layout Delta
      </h1>
      <p>{w.lead}</p>
      <ol aria-live="polite">
        {all.map(({ name, seen, help, command }, at) => (
          <li key={name} data-state={seen ? "up" : at === broken ? "down" : "waiting"}>
            <strong>{name}</strong>
            <p>{seen || (at === broken ? help : w.waiting)}</p>
            {at === broken && <code>{command}</code>}
          </li>
        ))}
      </ol>
      <Pairing />
    </main>
  );
}
