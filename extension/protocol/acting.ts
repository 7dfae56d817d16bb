/** An agent's turn in a tab, as its frames and the side panel hear of it. */
import type { Settings } from "./state";

/** Kept for a tab while an agent is at work in it, or the user has stopped that. */
export interface Actor {
  tab: number;
  agent: string;
  stopped: boolean;
}

export interface Acting {
  /** Empty once the agent has been quiet for a while. */
  agent: string;
  stopped: boolean;
  /** Input is the agent's, so the overlay and the card take none. */
  locked: boolean;
  /** A screenshot is being taken. */
  veiled?: boolean;
  language: Settings["language"];
}

interface Words {
  acting(agent: string): string;
  stop: string;
  stopped: string;
  allow: string;
}

export const ACTING_WORDS: Record<Settings["language"], Words> = {
  en: { acting: (agent) => `${agent} is acting`, stop: "Stop", stopped: "Agents are stopped", allow: "Allow" },
  ru: {
    acting: (agent) => `${agent} управляет вкладкой`,
    stop: "Остановить",
    stopped: "Агенты остановлены",
    allow: "Разрешить",
  },
};
