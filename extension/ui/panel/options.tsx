import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { askWorker } from "../../protocol/calls";
import { EDITORS } from "../../protocol/editors";
import { isLocal, originOf } from "../../protocol/sites";
import type { Settings } from "../../protocol/state";
import { TextButton } from "../button";
import { attempt, kept, settings, words } from "../stores";

/** url is that of the tab in front. */
export function Sites({ url }: { url?: string }): JSX.Element {
  const w = words();
  const sites = kept().get("sites") ?? [];
  const here = originOf(url);
  const set = (origin: string, enabled: boolean): Promise<boolean> =>
    attempt(askWorker("setSite", { origin, enabled }));
  return (
    <details>
      <summary>{w.sites}</summary>
      <p>{w.localSites}</p>
      {sites.map((origin) => (
        <div key={origin} class="row">
          {origin} <TextButton label={w.switchOff} onClick={() => set(origin, false)} />
        </div>
      ))}
      {here && !isLocal(here) && !sites.includes(here) && (
        <TextButton label={w.switchOn(here)} onClick={() => set(here, true)} />
      )}
    </details>
  );
}

function Choice<K extends "language" | "theme" | "pickKey" | "editor">({
  name,
  choices,
}: {
  name: K;
  choices: Record<Settings[K], string>;
}): JSX.Element {
  return (
    <label class="row">
      {words()[name]}
      <select
        value={settings()[name]}
        onChange={({ currentTarget }) => attempt(askWorker("configure", { [name]: currentTarget.value }))}
      >
        {Object.entries<string>(choices).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Options(): JSX.Element {
  const w = words();
  const [confirming, setConfirming] = useState(false);
  const clear = async (): Promise<void> => {
    await attempt(askWorker("clearHistory", undefined));
    setConfirming(false);
  };
  return (
    <details>
      <summary>{w.settings}</summary>
      <Choice name="pickKey" choices={{ Alt: "Alt / ⌥", Control: "Ctrl", Meta: "⌘ / Super" }} />
      <Choice name="editor" choices={EDITORS} />
      <Choice name="language" choices={{ en: "English", ru: "Русский" }} />
      <Choice name="theme" choices={w.themes} />
      <a class="row" href="/welcome.html" target="_blank" rel="noreferrer">
        {w.welcome.connection}
      </a>
      <div class="row">
        {confirming ? (
          <TextButton label={w.confirmClear} onClick={clear} />
        ) : (
          <TextButton label={w.clearHistory} onClick={() => setConfirming(true)} />
        )}
        {confirming && <TextButton label={w.cancel} onClick={() => setConfirming(false)} />}
      </div>
    </details>
  );
}
