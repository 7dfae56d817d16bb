/** One recording in one document: it joins the observers, runs them in each frame, and knows when the page is stable. */
import { newId } from "../../protocol/ids";
import type { Batch, Place, RecordQuery } from "../../protocol/wire.gen";
import { isContent, isWithin } from "../dom";
import { withoutPreviews } from "../rest";
import { Animations } from "./animations";
import * as channel from "./channel";
import { Claims } from "./claims";
import { Examiner } from "./exam";
import { lenientMatches, watchedBy } from "./focus";
import { eachFrame } from "./frames";
import { Lapses } from "./lapses";
import { Mutations } from "./mutations";
import { Scan } from "./scan";
import { Scrolls } from "./scrolls";
import { classesOf, Subjects } from "./subjects";
import { noteOwnTime, Tape } from "./tape";
import { Timings } from "./timings";

/** A page is stable once it has done nothing for this long. Its last scan and exams come earlier. */
const QUIET_MS = 100;
const RESTING_MS = 50;
/** Whole scans take a tenth of the time at most. */
const SCAN_SHARE = 10;
const MAX_SINGLES = 50;
const BATCH_MS = 250;
/** A recorder that nobody reads ends by itself. */
const LEASE_MS = 15_000;
const NAMED_KEY = /^(Enter|Escape|Tab|Arrow\w+|Page\w+|Home|End)$/;
/** Events after which the page may look different with no mutation. */
const STIRRING = "pointerover pointerout pointerup focusin focusout toggle load change".split(" ");

export class Recorder {
  private readonly doc = newId().slice(0, 6);
  private readonly life = new AbortController();
  private readonly tape: Tape;
  private readonly animations: Animations;
  private readonly lapses: Lapses;
  private readonly mutations: Mutations;
  private readonly scan: Scan;
  private readonly scrolls: Scrolls;
  private readonly subjects: Subjects;
  private readonly claims: Claims;
  private readonly timings: Timings;
  private readonly waiters = new Set<(leaving: boolean) => void>();
  private query: RecordQuery;
  private asked = 0;
  private ready = false;
  private resized = false;
  private stable = false;
  private stableAt = 0;
  private quietFrames = 0;
  private readonly last = { whole: 0, cost: 0, some: 0, frame: 0 };

  constructor(query: RecordQuery, place: Place, onEnd: () => void) {
    this.query = query;
    const tape = new Tape(query.origin, place);
    this.tape = tape;
    this.animations = new Animations(tape, this.doc);
    this.lapses = new Lapses(tape, this.animations);
    this.subjects = new Subjects(tape);
    this.claims = new Claims(tape);
    this.mutations = new Mutations(tape, {
      mounted: (element, since) => this.subjects.add(element, { ground: "mounted", since }),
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
      isAmbient: (element) => hot.get(element)?.ambient === true,
      isNew: (element) => fresh.has(element),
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
      name: fromLoad ? "load" : undefined,
    });
    this.timings = new Timings(tape, fromLoad, query.errors === true);
    this.listen();
    if (query.replay) this.takeReplay();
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
    return { doc: this.doc, first: tape.first, samples, stable: this.isStable(), examining, frames: frames.length > 0 };
  }

  private until({ wait, waitMs = 0 }: RecordQuery, have: number): Promise<void> {
    const { tape } = this;
    const began = tape.now();
    return new Promise((resolve) => {
      const check = (force: boolean): void => {
        const examined = wait !== "exams" || !(this.subjects.waiting || this.claims.waiting);
        const come =
          wait === "samples" ? tape.count > have && tape.now() - began >= BATCH_MS : this.isStable() && examined;
        if (!come && !force) return;
        this.waiters.delete(check);
        clearTimeout(timer);
        resolve();
      };
      const timer = setTimeout(check, waitMs, true);
      this.waiters.add(check);
      check(false);
    });
  }

  private isStable(): boolean {
    return this.stable && this.tape.active <= this.stableAt;
  }

  private stop(): void {
    if (this.life.signal.aborted) return;
    if (this.ready && this.tape.touched >= this.last.whole) withoutPreviews(() => this.look(this.tape.now(), true));
    this.timings.stop();
    this.mutations.stop();
    if (this.query.replay) channel.send(channel.REPLAY_DONE, this.doc);
    this.life.abort();
    for (const waiter of this.waiters) waiter(true);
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

  private refocus(): void {
    const { rules = [] } = this.query.focus;
    const { tape } = this;
    const before = tape.watched;
    tape.watched = watchedBy(rules, lenientMatches);
    tape.narrow = this.query.narrow === true && rules.length > 0;
    // One that has just been removed is still to be told of.
    for (const [element, fields] of before)
      if (!element.isConnected && this.mutations.restructured) tape.watched.set(element, fields);
    const added = [...tape.watched.keys()].filter((element) => !before.has(element));
    for (const element of added) this.subjects.add(element, { ground: "watched", since: tape.now() });
    if (this.ready && added.length > 0) tape.stir();
  }

  private stir({ type, target }: Event): void {
    if (!(target instanceof Element) || !isContent(target)) return;
    this.tape.stir();
    if (type === "focusin") this.subjects.keyboardMoved(this.tape.now());
    if (type === "toggle" && target.matches(":popover-open")) {
      const holds = (): boolean => target.matches(":popover-open");
      this.subjects.add(target, { ground: "opened", since: this.tape.now(), sign: "popover", holds });
    }
  }

  private listen(): void {
    const { tape } = this;
    const options = { capture: true, passive: true, signal: this.life.signal };
    const on = (type: string, act: (target: Element, event: Event, now: number) => void): void => {
      const listener = (event: Event): void => {
        const [target] = event.composedPath();
        if (!(target instanceof Element) || !(event.target instanceof Element) || !isContent(event.target)) return;
        tape.stir();
        act(target, event, tape.now());
      };
      addEventListener(type, listener, options);
    };
    const press = (target: Element, now: number): void => {
      this.mutations.markAmbient(now);
      this.subjects.action(now);
      this.claims.press(target, now);
    };
    on("pointerdown", (target, _, now) => {
      press(target, now);
      tape.add(target, { kind: "action", name: "press" });
    });
    on("click", (target) => tape.add(target, { kind: "action", name: "click" }));
    // What is typed is never recorded, so no secret can be.
    on("input", (target, event) => event instanceof InputEvent && tape.add(target, { kind: "action", name: "type" }));
    on("keydown", (target, event, now) => {
      const key = event instanceof KeyboardEvent ? event.key : "";
      const activates =
        key === " " && !target.matches("input:not([type=checkbox], [type=radio]), textarea, :read-write");
      if (!NAMED_KEY.test(key) && !activates) return;
      press(target, now);
      tape.add(target, { kind: "action", name: "keydown", to: activates ? "Space" : key });
    });
    addEventListener(
      "resize",
      () => {
        this.resized = true;
        tape.stir();
        tape.add(null, { kind: "action", name: "viewport", to: `${innerWidth}x${innerHeight}` });
      },
      options,
    );
    // What led to a navigation must be on its way before the document goes.
    const leave = (): void => {
      this.mutations.frame();
      for (const waiter of this.waiters) waiter(true);
    };
    addEventListener("beforeunload", leave, options);
  }

  private takeReplay(): void {
    const { tape, life, doc } = this;
    channel.receive(channel.REPLAY_EVENT, (to) => tape.add(null, { kind: "replay", to }), life.signal);
    channel.receive(channel.REPLAY_READY, () => channel.send(channel.REPLAY_WANTED, doc), life.signal);
    channel.receive(
      channel.REPLAY_SPAN,
      (span) => noteOwnTime(Number.parseFloat(span), Number(span.split(" ")[1])),
      life.signal,
    );
    const error = (detail: string): void => {
      const [line, from, ...message] = detail.slice(0, 1000).split("\n");
      tape.add(null, {
        kind: "error",
        name: "uncaught",
        count: Number.parseInt(line ?? "", 10) || 0,
        from,
        to: message.join(" "),
      });
    };
    if (this.query.errors) channel.receive(channel.REPLAY_ERROR, error, life.signal);
    channel.send(channel.REPLAY_WANTED, doc);
  }

  private frame(): void {
    const { tape, last } = this;
    const [started, now] = [performance.now(), tape.now()];
    // After a long stall the hub's next question may be waiting its turn.
    if (now - last.frame > 1000) this.asked = now;
    if (now - this.asked > LEASE_MS) this.stop();
    const stirred = tape.active >= last.frame;
    last.frame = now;
    if (this.ready) {
      tape.refill(now);
      this.animations.frame(now);
      this.mutations.frame();
      this.quietFrames = stirred || tape.active >= now ? 0 : this.quietFrames + 1;
      const resting = now - tape.active >= RESTING_MS;
      this.look(now, resting);
      this.examine(now, resting);
      this.judge(now);
    }
    noteOwnTime(started, performance.now());
    for (const waiter of this.waiters) waiter(false);
  }

  /** Takes a sample, if one is due: of the whole view, or else of what is watched, moving or mutated. */
  private look(now: number, resting: boolean): void {
    const { tape, last, mutations, animations } = this;
    const period = 1000 / this.query.fps - 8;
    const dirty = tape.touched >= last.whole;
    const singles = (): Set<Element> => {
      const moving = [...animations.moving].flatMap(([element, ends]) => (ends ? [element] : []));
      const changing = [...mutations.fresh, ...moving.slice(0, MAX_SINGLES)].slice(0, MAX_SINGLES);
      for (const element of mutations.hot.keys()) if (changing.push(element) > 2 * MAX_SINGLES) break;
      return new Set([...tape.watched.keys(), ...changing.slice(0, MAX_SINGLES)]);
    };
    if (dirty && (resting || now - last.whole >= Math.max(period, last.cost * SCAN_SHARE))) {
      const started = performance.now();
      if (mutations.restructured && this.query.focus.rules) this.refocus();
      mutations.restructured = false;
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
      (element) => animations.moving.get(element) === false || mutations.hot.get(element)?.ambient === true,
    );
    let changing: Element[] | undefined;
    const isUnderWay = (element: Element): boolean => {
      changing ??= [...mutations.hot]
        .flatMap(([other, run]) => (now - run.last < RESTING_MS && !run.ambient ? [other] : []))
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
    const { tape } = this;
    const busy = this.animations.busy || this.scrolls.busy || this.subjects.unexamined || this.claims.unexamined;
    if (this.isStable() || busy || now - tape.active < QUIET_MS || this.quietFrames < 2) return;
    this.timings.flush();
    if (now - tape.active < QUIET_MS) return;
    this.stable = true;
    this.stableAt = tape.active;
    tape.add(null, { kind: "stable", t: tape.active });
  }
}
