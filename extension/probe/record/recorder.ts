/** One recording in one document: it joins the observers, runs them in each frame, and knows when the page is stable. */
import { newId } from "../../protocol/ids";
import type { Batch, Place, RecordQuery } from "../../protocol/wire.gen";
import { isContent, isWithin } from "../dom";
import { withoutPreviews } from "../rest";
import { Animations } from "./animations";
import { Claims } from "./claims";
import { Examiner } from "./exam";
import { lenientMatches, watchedBy } from "./focus";
import { eachFrame } from "./frames";
import { Habits, wasCalm } from "./habits";
import { hearInput, takeReplay } from "./input";
import { Lapses } from "./lapses";
import { Mutations } from "./mutations";
import { Scan } from "./scan";
import { Scrolls } from "./scrolls";
import { classesOf } from "./signs";
import { Subjects } from "./subjects";
import { noteOwnTime, Tape } from "./tape";
import { Timings } from "./timings";
import { Waiters } from "./waiters";

/** A page is stable once it has done nothing for this long. Its last scan and exams come earlier. */
const QUIET_MS = 100;
const RESTING_MS = 50;
/** How long a press that has changed nothing is waited on, since libraries open their menus on a timer. */
const PATIENCE_MS = 350;
/** A press on these is answered by the browser, with no mutation. */
const FIELDS = "input, textarea, select, label, :read-write";
/** Whole scans take a twentieth of the time at most. */
const SCAN_SHARE = 20;
const MAX_SINGLES = 50;
/** The snapshot of a page with more elements would stall it, and not fit a replay. */
const MAX_REPLAYED = 100_000;
const BATCH_MS = 250;
/** For this long after a navigation begins, the document may go at any moment, and samples wait for no batch. */
const LEAVING_MS = 5000;
/** A recorder that nobody reads ends by itself. */
const LEASE_MS = 15_000;
/** Events after which the page may look different with no mutation. */
const STIRRING = "pointerover pointerout pointerup focusin focusout toggle load change".split(" ");

export class Recorder {
  private readonly doc = newId().slice(0, 6);
  private readonly life = new AbortController();
  private readonly tape: Tape;
  private readonly animations: Animations;
  private readonly habits: Habits;
  private readonly lapses: Lapses;
  private readonly mutations: Mutations;
  private readonly scan: Scan;
  private readonly scrolls: Scrolls;
  private readonly subjects: Subjects;
  private readonly claims: Claims;
  private readonly timings: Timings;
  private readonly waiters = new Waiters();
  private readonly large: boolean;
  private query: RecordQuery;
  private address = location.href;
  private asked = 0;
  private leavingUntil = 0;
  private ready = false;
  private resized = false;
  private stable = false;
  private stableAt = 0;
  private quietFrames = 0;
  private readonly last = { whole: 0, cost: 0, some: 0, frame: 0, eventful: 0, press: 0 };

  constructor(query: RecordQuery, place: Place, onEnd: () => void) {
    this.query = query;
    const tape = new Tape(query.origin, place);
    this.tape = tape;
    const habits = new Habits(query.ambient === true);
    this.habits = habits;
    this.animations = new Animations(tape, this.doc, habits, (element) => this.subjects.fadedIn(element));
    this.lapses = new Lapses(tape, this.animations);
    this.subjects = new Subjects(tape);
    this.claims = new Claims(tape);
    this.mutations = new Mutations(tape, habits, {
      mounted: (element, since) => this.subjects.add(element, { ground: "mounted", since }),
      replaced: (old, element) => this.lapses.succeed(old, element),
      filled: (element, since) => this.subjects.filled(element, since),
      attribute: (element, name, from, to, justMounted) => {
        this.subjects.attribute(element, name, from, to);
        this.claims.attribute(element, name, from);
        const gained = name === "class" ? classesOf(to).filter((one) => !classesOf(from).includes(one)) : [];
        if (gained.length > 0) this.lapses.expect(element, gained, justMounted);
      },
    });
    const { hot, fresh } = this.mutations;
    this.scan = new Scan(tape, this.animations, this.lapses, {
      mutated: (element, after) => ((hot.get(element)?.last ?? after) > after ? hot.get(element) : undefined),
      isAmbient: (element, since) => habits.has(element, since),
      isNew: (element) => fresh.has(element),
      onMove: (element) => this.subjects.add(element, { ground: "moved", since: tape.now() }),
      onRoot: (root) => this.observe(root),
      onSight: (element, visible) =>
        visible ? this.subjects.add(element, { ground: "shown", since: tape.now() }) : this.subjects.hidden(element),
    });
    this.scrolls = new Scrolls(tape, this.scan);

    const { signal } = this.life;
    const fromLoad = tape.at(0) >= 0;
    tape.add(null, {
      kind: "page",
      t: Math.max(0, tape.at(0)),
      to: location.href,
      from: PerformanceObserver.supportedEntryTypes.includes("layout-shift") ? undefined : "untimed",
      name: fromLoad ? "load" : undefined,
    });
    this.timings = new Timings(tape, fromLoad, query.errors === true);
    hearInput(tape, signal, {
      approach: () => habits.action(tape.now()),
      handle: () => habits.handle(),
      press: (target, now) => {
        this.subjects.action(now);
        this.claims.press(target, now);
        if (!target.closest(FIELDS)) this.last.press = now;
      },
      release: () => this.claims.release(),
      resize: () => {
        this.resized = true;
      },
      // What led to a navigation must be on its way before the document goes.
      leave: () => {
        this.leavingUntil = tape.now() + LEAVING_MS;
        this.mutations.frame();
        this.waiters.check(true);
      },
    });
    this.large = query.replay === true && document.getElementsByTagName("*")[MAX_REPLAYED] !== undefined;
    if (query.replay && !this.large) takeReplay(tape, this.doc, query.errors === true, signal);
    signal.addEventListener("abort", onEnd);
    if (document.readyState !== "loading") this.begin(fromLoad);
    else document.addEventListener("DOMContentLoaded", () => this.begin(fromLoad), { signal });
    eachFrame(() => this.frame(), signal);
  }

  /** Answers a query, once what it waits for has come. */
  async read(query: RecordQuery, place: Place): Promise<Batch> {
    const { tape } = this;
    const refocus = JSON.stringify(query.focus) !== JSON.stringify(this.query.focus);
    this.query = query;
    tape.place = place;
    this.asked = tape.now();
    if (refocus) this.refocus();
    if (query.poke) tape.stir();
    const have = query.doc === this.doc ? (query.have ?? 0) : 0;
    if (query.wait && query.doc === this.doc) await this.until(query, have);
    if (query.stop) this.stop();
    else this.timings.flush();
    const samples = tape.read(have);
    const examining = this.subjects.waiting || this.claims.waiting;
    return {
      doc: this.doc,
      first: tape.first,
      samples,
      stable: this.isStable(),
      examining,
      frames: frames.length > 0,
      large: this.large,
      unsettled: !wasCalm(),
    };
  }

  private async until({ wait, waitMs = 0, learn }: RecordQuery, have: number): Promise<void> {
    const { tape, timings } = this;
    const began = tape.now();
    const hasCome = (): boolean =>
      wait === "samples"
        ? tape.count > have && (tape.now() - began >= BATCH_MS || tape.now() < this.leavingUntil)
        : this.isStable() && (wait !== "exams" || !(this.subjects.waiting || this.claims.waiting));
    if (learn) this.habits.learn(began + waitMs);
    await this.waiters.until(hasCome, waitMs, () => wait !== "samples" && timings.isAwaited());
    if (learn) this.habits.learn(began);
  }

  private isStable(): boolean {
    return this.stable && this.tape.active <= this.stableAt;
  }

  private stop(): void {
    if (this.life.signal.aborted) return;
    if (this.ready && this.tape.touched >= this.last.whole) withoutPreviews(() => this.look(this.tape.now(), true));
    this.timings.stop();
    this.mutations.stop();
    this.life.abort();
    this.waiters.check(true);
  }

  private begin(fromLoad: boolean): void {
    const started = performance.now();
    this.observe(document);
    this.refocus();
    const now = this.tape.now();
    this.animations.frame(now);
    withoutPreviews(() => this.scan.all(now, this.tape.watched.keys(), { silent: true, fresh: fromLoad }));
    this.last.whole = now;
    this.ready = true;
    this.tape.stir();
    noteOwnTime(started, performance.now());
  }

  private observe(root: Document | ShadowRoot): void {
    this.tape.roots.add(root);
    this.mutations.observe(root);
    const options = { capture: true, passive: true, signal: this.life.signal };
    root.addEventListener("scroll", ({ target }) => this.scrolls.hear(target), options);
    for (const type of STIRRING) root.addEventListener(type, (event) => this.stir(event), options);
  }

  /** Finds the watched elements: in the whole page, or after a mutation in the trees that are known. */
  private refocus(mutated = false): void {
    const { rules = [] } = this.query.focus;
    const { tape } = this;
    const before = tape.watched;
    tape.watched = watchedBy(rules, (selector) => lenientMatches(selector, mutated ? tape.roots : undefined));
    tape.narrow = this.query.narrow === true && rules.length > 0;
    for (const element of tape.watched.keys()) {
      const root = element.getRootNode();
      if (root instanceof ShadowRoot && !tape.roots.has(root)) this.observe(root);
      if (before.has(element)) continue;
      this.subjects.add(element, { ground: "watched", since: tape.now() });
      tape.stir();
    }
    // One that has just been removed is still to be told of.
    for (const [element, fields] of before) if (this.mutations.hasRemoved(element)) tape.watched.set(element, fields);
  }

  private stir({ type, target }: Event): void {
    if (!(target instanceof Element) || !isContent(target)) return;
    this.tape.stir();
    if (type === "focusin") this.subjects.keyboardMoved(this.tape.now());
    if (type === "toggle") for (const judge of [this.subjects, this.claims]) judge.toggled(target);
  }

  private frame(): void {
    const { tape, last } = this;
    const [started, now] = [performance.now(), tape.now()];
    // After a long stall the hub's next question may be waiting its turn.
    if (now - last.frame > 1000) this.asked = now;
    if (now - this.asked > LEASE_MS) this.stop();
    const stirred = tape.active >= last.frame;
    last.frame = now;
    this.timings.frame(started);
    if (this.ready) {
      tape.refill(now);
      if (location.href !== this.address) tape.add(null, { kind: "page", name: "route", to: location.href });
      this.address = location.href;
      const began = this.animations.frame(now);
      if (this.mutations.restructured && this.query.focus.rules) this.refocus(true);
      // New words answer a press, though they begin no motion.
      if (this.mutations.reworded) last.press = 0;
      const eventful = this.mutations.frame() || began;
      this.quietFrames = stirred || tape.active >= now ? 0 : this.quietFrames + 1;
      const resting = now - tape.active >= RESTING_MS;
      // Where a motion begins is sampled whatever the rate, or its distance would come out short.
      if (eventful && now - last.eventful > RESTING_MS) last.some = Number.NEGATIVE_INFINITY;
      if (eventful) last.eventful = now;
      this.look(now, resting);
      this.lapses.frame(now);
      this.examine(now, resting);
      this.judge(now);
    }
    noteOwnTime(started, performance.now());
    this.waiters.check();
  }

  /** Takes a sample, if one is due: of the whole view, or else of what is watched, moving or mutated. */
  private look(now: number, resting: boolean): void {
    const { tape, last, mutations, animations } = this;
    const period = 1000 / this.query.fps - 8;
    const dirty = tape.touched >= last.whole;
    const singles = (): Set<Element> => {
      const moving = [...animations.moving].flatMap(([element, ends]) => (ends ? [element] : []));
      const changing = [...mutations.fresh, ...moving.slice(0, MAX_SINGLES), ...this.scan.displaced].slice(
        0,
        MAX_SINGLES,
      );
      for (const element of mutations.hot.keys()) if (changing.push(element) > 2 * MAX_SINGLES) break;
      return new Set([...tape.watched.keys(), ...changing.slice(0, MAX_SINGLES)]);
    };
    if (dirty && (resting || now - last.whole >= Math.max(period, last.cost * SCAN_SHARE))) {
      const started = performance.now();
      // A resize moves everything, and may only be the bar that the browser shows while it is debugged.
      withoutPreviews(() => this.scan.all(now, singles(), { silent: this.resized }));
      this.resized = false;
      mutations.fresh.clear();
      mutations.cool(now);
      for (const root of tape.roots) if (!root.isConnected) tape.roots.delete(root);
      Object.assign(last, { whole: now + 0.01, some: now, cost: performance.now() - started });
    } else if ((dirty || tape.watched.size > 0) && now - last.some >= period && !this.resized) {
      withoutPreviews(() => this.scan.some(now, singles()));
      last.some = now;
    }
  }

  private examine(now: number, resting: boolean): void {
    const { tape, animations, mutations, subjects, claims, scrolls } = this;
    if (!subjects.waiting && !claims.waiting && !scrolls.busy) return;
    const examiner = new Examiner(
      tape,
      (element) => animations.moving.get(element) === false || this.habits.has(element, now - QUIET_MS),
    );
    let changing: Element[] | undefined;
    const isUnderWay = (element: Element): boolean => {
      changing ??= [...mutations.hot]
        .flatMap(([other, run]) => (now - run.last < RESTING_MS ? [other] : []))
        .slice(0, MAX_SINGLES);
      return (
        scrolls.busy ||
        animations.isUnderWay(element) ||
        changing.some((other) => isWithin(element, other) || isWithin(other, element))
      );
    };
    scrolls.frame(now, examiner);
    subjects.frame(now, resting, examiner, isUnderWay);
    claims.frame(now, resting, examiner, isUnderWay);
  }

  private judge(now: number): void {
    const { tape, last } = this;
    const unanswered = last.eventful < last.press && now - last.press < PATIENCE_MS;
    const busy =
      unanswered ||
      this.animations.busy ||
      this.lapses.busy ||
      this.scrolls.busy ||
      this.subjects.unexamined ||
      this.claims.unexamined;
    if (this.isStable() || busy || now - tape.active < QUIET_MS || this.quietFrames < 2) return;
    if (this.timings.isAwaited() || now - tape.active < QUIET_MS) return;
    this.stable = true;
    this.habits.rest(now);
    this.stableAt = tape.active;
    tape.add(null, { kind: "stable", t: tape.active });
  }
}
