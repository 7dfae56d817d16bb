/** Eight agents in four projects and two browser profiles, with every process killed at random. */
import { expect } from "@playwright/test";
import { Agent } from "./agent";
import type { Home } from "./home";
import { Project } from "./project";
import { Random } from "./random";
import { DESK, Writer } from "./writer";

export interface Weather {
  seed: number;
  notes: number;
  kills: number;
  /** An agent that dies unseen by a hub keeps its notes for a minute. False leaves time to see each death. */
  overlapping: boolean;
}

interface Hand {
  name: string;
  project: Project;
  agent: Agent;
  dead: boolean;
}

const VICTIMS = ["hub", "host", "agent", "worker"] as const;
const PATIENT = { intervals: [20], timeout: 80_000 };

class Storm {
  /** What went against the rules, in words. */
  readonly wrongs: string[] = [];
  readonly tally = { hub: 0, host: 0, agent: 0, worker: 0, redelivered: 0 };
  readonly sent = new Map<string, Project>();
  readonly hands: Hand[] = [];
  private readonly holders = new Map<string, Hand>();
  private readonly finished = new Set<string>();
  private hired = 0;
  /** Set while the next agent to get a note is to die with it. */
  private trap?: (hand: Hand) => void;

  constructor(private readonly home: Home) {}

  async hire(seat: number, project: Project) {
    const number = this.hired++;
    const name = `agent-${number}`;
    const hand = { name, project, agent: await Agent.start(this.home, { cwd: project.dir, name }), dead: false };
    this.hands[seat] = hand;
    this.work(hand, new Random(number)).catch((error) => hand.dead || this.wrongs.push(`${name}: ${error.message}`));
  }

  /** Calls again when told to, which is the one failure that a crash may cause. */
  private async call({ agent }: Hand, tool: string, args: object) {
    for (;;) {
      const { text, failed } = await agent.result(tool, args);
      if (!failed) return text;
      if (!text.includes("the hub went away during the call")) throw new Error(text);
    }
  }

  private async work(hand: Hand, random: Random) {
    for (let round: number | undefined; !hand.dead; ) {
      let text = await (random.below(5) === 0
        ? this.call(hand, "pending_requests", { includeConsumed: true })
        : this.call(hand, "wait_for_message", { timeoutSec: 5, round }));
      const notes = text.split(/^(?=requestId: )/m).filter((part) => part.startsWith("requestId: "));
      for (const [requestId, id] of notes.map((note) => this.receive(hand, note))) {
        this.trap?.(hand);
        if (hand.dead) return;
        if (random.below(2) === 0)
          await this.call(hand, "reply_in_window", { requestId, text: "…", status: "working" });
        // A note that is done is measured, which takes a second or two on a page that stays as it was.
        const status = random.below(20) === 0 ? "done" : "error";
        text = await this.call(hand, "reply_in_window", { requestId, text: "Finished.", status });
        this.finished.add(id);
      }
      round = Number(/round=(\d+)/.exec(text)[1]);
    }
  }

  private receive(hand: Hand, note: string) {
    const [, requestId, id] = /^requestId: (r\d+)\nThe user wrote: "(.*)"/.exec(note);
    const earlier = this.holders.get(id);
    const wrong = (what: string) => this.wrongs.push(`${id} reached ${hand.name} ${what}`);
    if (this.sent.get(id) !== hand.project) wrong("in another project");
    // What a killed agent had been sent may be read here after its successor's.
    if (hand.dead) return [requestId, id];
    if (this.finished.has(id)) wrong("after it was finished");
    if (earlier && !earlier.dead) wrong(`while ${earlier.name} held it`);
    if (earlier && !note.includes("may be half done")) wrong("with no word of its earlier holder");
    if (earlier) this.tally.redelivered++;
    this.holders.set(id, hand);
    return [requestId, id];
  }

  /** Waits until the hub knows the living agents, and no others. */
  async settle() {
    const present = async () => (await this.home.status())?.agents?.filter(({ activity }) => activity !== "away");
    const names = (agents = []) => agents.map((one) => (one.agent ?? one).name).sort();
    await expect
      .poll(async () => names(await present()), PATIENT)
      .toEqual(names(this.hands.map(({ name }) => ({ name }))));
  }

  private slay(hand: Hand) {
    hand.dead = true;
    hand.agent.kill();
    return this.hire(this.hands.indexOf(hand), hand.project);
  }

  /** Kills the next agent that gets a note, before it can answer. */
  ambush() {
    this.tally.agent++;
    return new Promise((replaced) => {
      this.trap = (hand) => {
        if (hand.dead) return;
        this.trap = undefined;
        replaced(this.slay(hand));
      };
    });
  }

  async kill(victim: (typeof VICTIMS)[number], writer: Writer, seat: number) {
    this.tally[victim]++;
    if (victim === "worker") return writer.restartWorker();
    if (victim === "agent") return this.slay(this.hands[seat]);
    const kill = async () => {
      const pid = victim === "host" ? writer.host() : (await this.home.status())?.pid;
      expect(pid).toBeGreaterThan(0);
      process.kill(pid, "SIGKILL");
    };
    await expect(kill).toPass(PATIENT);
  }
}

/** Fails if a note is lost, held twice, misrouted or returned once finished. Returns what was killed. */
export async function storm(home: Home, { seed, notes, kills, overlapping }: Weather) {
  const random = new Random(seed);
  const state = new Storm(home);
  const projects = await Promise.all(["a", "b", "c", "d"].map((name) => new Project(home, DESK, name).serve("static")));
  await Promise.all([...projects, ...projects].map((project, seat) => state.hire(seat, project)));
  await home.run(["setup", "--profile", home.dir]);
  const writers = await Promise.all(["one", "two"].map((profile) => Writer.start(home, projects, profile)));
  const written = new Map(writers.map((writer) => [writer, []]));

  // Each kill falls at a random point in a burst of notes.
  for (let burst = 0; burst < kills; burst++) {
    if (!overlapping) await state.settle();
    const writes = [];
    // A kill at a random moment seldom finds an agent with a note in hand.
    const ambush = burst % 4 === 3 ? state.ambush() : undefined;
    while (state.sent.size < (notes * (burst + 1)) / kills) {
      const [id, writer, project] = [`note-${state.sent.size}`, random.of(writers), random.of(projects)];
      state.sent.set(id, project);
      written.get(writer).push([id, project.dir]);
      writes.push(writer.write(project, id));
    }
    await Promise.all([random.of(writes), ambush]);
    const victim = burst < VICTIMS.length ? VICTIMS[burst] : random.of(VICTIMS);
    await Promise.all([...writes, state.kill(victim, random.of(writers), random.below(state.hands.length))]);
  }

  const left = async () => {
    const unsent = (await Promise.all(writers.map((writer) => writer.outbox()))).flat().length;
    const { queued, working } = (await home.status()) ?? {};
    return state.wrongs.length > 0 || { unsent, queued, working };
  };
  await expect(async () => expect([true, { unsent: 0, queued: 0, working: 0 }]).toContainEqual(await left())).toPass({
    ...PATIENT,
    intervals: [250],
  });
  expect(state.wrongs).toEqual([]);

  for (const [writer, expected] of written) {
    const history = await writer.history();
    expect(history.map(({ text, project }) => [text, project]).sort()).toEqual(expected.sort());
    for (const { holder, project, replies, state } of history) {
      const finishers = replies.filter(({ status }) => status !== "working").map(({ agent }) => agent);
      expect([[...new Set(finishers)], holder.project, replies.at(-1).status]).toEqual([[holder.name], project, state]);
    }
    await expect
      .poll(async () => [...new Set((await writer.shown()).map(({ state }) => /done|error/.test(state)))])
      .toEqual([true]);
  }
  for (const hand of state.hands) hand.dead = true;
  expect(state.wrongs).toEqual([]);
  expect(state.tally.redelivered).toBeGreaterThan(0);
  return state.tally;
}
