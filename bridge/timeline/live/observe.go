package live

import (
	"context"
	"math"
	"slices"
	"time"

	"layoutdelta/bridge/session"
	"layoutdelta/bridge/timeline"
	"layoutdelta/bridge/timeline/anomaly"
	"layoutdelta/bridge/wire"
)

const (
	// settleTime is how long an action waits for the page to be stable.
	settleTime = 2 * time.Second
	// lingerTime is how long after an action the page is still watched.
	lingerTime = 30 * time.Second
	// glanceTime is how long any other call waits for a page's last samples.
	glanceTime = 150 * time.Millisecond
	// firstLookTime is how long an action waits for the page to be seen as it was before.
	firstLookTime = 1500 * time.Millisecond
	// learnMs is how much of that a page gets to show what it does by itself.
	learnMs = 500
	// rollSize is the number of samples beyond which an action starts a new recording.
	rollSize     = 20_000
	actionEvents = 14
	lateEvents   = 6
)

// Observe does an action and returns what followed, until the page was stable. With watch off it returns
// nil at once, and only notes the action in the recordings that are running.
func (m *Manager) Observe(ctx context.Context, agent wire.Agent, web session.Web, verb wire.Verb, watch bool, do func(context.Context) error) (*wire.Observed, error) {
	load := loads(verb)
	var r *run
	if watch {
		r = m.automatic(ctx, agent, web, verb)
		defer m.profilers.trace(ctx, web)()
	} else if old := m.running(agent.ID, web.Info().ID, automatic); old != nil {
		// What follows is this action's doing, and nobody asked for it.
		old.supersede()
	}
	began := time.Now()
	err := do(ctx)
	var calm float64
	if watch {
		calm = r.lastAction()
		r.loading.Store(false)
	}
	if err != nil {
		return nil, err
	}
	runs := m.where(func(o *run) bool { return o.base.Session == web.Info().ID && o.life.Err() == nil })
	for _, o := range runs {
		o.noteAction(verb, began)
	}
	defer func() {
		for _, o := range runs {
			if o.purpose == asked {
				o.keyframe(ctx, "after "+string(verb))
			}
		}
	}()
	if !watch {
		return nil, nil
	}
	origin := float64(began.UnixMicro())/1000 - float64(r.base.StartedAt)
	observed := &wire.Observed{Load: load}
	if observed.Restless, err = r.settle(ctx, began, origin, load); err != nil {
		observed.Trouble = wire.AsError(err).Message
	}
	m.remember(agent.ID, r.base.ID)
	r.telling.Lock()
	defer r.telling.Unlock()
	rec := r.recording()
	observed.Timeline = r.news(ctx, rec, origin, calm, firstInput(rec, origin), actionEvents)
	return observed, nil
}

func loads(verb wire.Verb) bool { return verb == wire.OpenPage || verb == wire.ReloadPage }

// firstInput is when an action that began at origin reached the page, or else when it ended.
func firstInput(rec timeline.Recording, origin float64) float64 {
	first := math.Inf(1)
	for _, s := range rec.Of(wire.SawAction) {
		if s.T >= origin {
			first = min(first, s.T)
		}
	}
	return first
}

func (r *run) lastAction() float64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.acted
}

// automatic returns the run that follows an agent's actions in a page. A load starts a new one.
func (m *Manager) automatic(ctx context.Context, agent wire.Agent, web session.Web, verb wire.Verb) *run {
	load := loads(verb)
	old := m.running(agent.ID, web.Info().ID, automatic)
	if old != nil && !load && len(old.recording().Samples) < rollSize && old.expiry.Reset(lingerTime+settleTime) {
		return old
	}
	r := m.begin(agent, web, automatic, wire.StartQuery{FPS: everyFrame}, func() func() { return m.profilers.use(ctx, web) })
	r.expiry.Reset(lingerTime + settleTime)
	if old != nil {
		old.supersede()
	}
	r.loading.Store(load)
	if !load {
		// A page that is stuck is for the action itself to report.
		first, cancel := context.WithTimeout(ctx, firstLookTime)
		defer cancel()
		// What comes during a wait is what the wait is for.
		if seen, err := r.readAll(first, wire.RecordQuery{}); err == nil && seen.Unsettled && verb != wire.Pause {
			_, _ = r.readAll(first, wire.RecordQuery{Wait: wire.ForStable, WaitMs: learnMs, Learn: true})
		}
		r.telling.Lock()
		defer r.telling.Unlock()
		r.told = len(r.recording().Samples)
	}
	go r.pump(0)
	return r
}

// supersede ends an automatic run, and drops what it has not told.
func (r *run) supersede() {
	r.superseded.Store(true)
	r.cancel()
	go r.end("")
}

func (r *run) noteAction(verb wire.Verb, began time.Time) {
	now := r.now()
	since := now - float64(time.Since(began).Microseconds())/1000
	r.mu.Lock()
	defer r.mu.Unlock()
	r.acted = since
	r.rec.Add(wire.Sample{Kind: wire.SawAction, Name: string(verb), From: timeline.ByAgent, Since: max(since, 0.1), T: now})
}

// settle waits until the page is stable and its requests have ended. What looks like a fault by then
// is given its time to come right.
func (r *run) settle(ctx context.Context, began time.Time, origin float64, load bool) (restless bool, err error) {
	deadline := time.Now().Add(settleTime)
	left := func() int { return int(max(0, time.Until(deadline).Milliseconds())) }
	pending := func() bool {
		web, err := r.page()
		return err == nil && web.Pending(began.UnixMilli()) > 0
	}
	for poke := true; ctx.Err() == nil; {
		var batch wire.Batch
		batch, err = r.readAll(ctx, wire.RecordQuery{Wait: wire.ForStable, WaitMs: left(), Poke: poke, Learn: load})
		poke = err != nil || pending()
		switch {
		case err == nil && batch.Stable && !poke:
			if !batch.Examining || !anomaly.Doubts(r.recording(), origin) {
				return false, nil
			}
			// Something may reveal it yet, and that takes time of its own.
			batch, err = r.readAll(ctx, wire.RecordQuery{Wait: wire.ForExams, WaitMs: max(left(), int(examTime.Milliseconds()))})
			return err == nil && !batch.Stable, nil
		case left() == 0 || err != nil && !wire.Is(err, wire.PageBusy) && time.Until(deadline) < settleTime*3/4:
			return true, err
		case err != nil:
			pause(ctx, retryTime)
		}
		for pending() && left() > 0 && ctx.Err() == nil {
			pause(ctx, retryTime/3)
		}
	}
	return true, ctx.Err()
}

// Late returns what has happened in an agent's pages since the reports of its actions.
func (m *Manager) Late(ctx context.Context, agent wire.Agent) []wire.Timeline {
	var late []wire.Timeline
	for _, r := range m.where(func(r *run) bool { return r.agent.ID == agent.ID && r.purpose == automatic && r.life.Err() == nil }) {
		glance, cancel := context.WithTimeout(ctx, glanceTime)
		_, _ = r.readAll(glance, wire.RecordQuery{}) // its pump has nearly all of it
		cancel()
		late = append(late, r.untold(ctx)...)
	}
	m.state.Lock()
	defer m.state.Unlock()
	late = append(m.late[agent.ID], late...)
	delete(m.late, agent.ID)
	return late
}

// untold returns the news, if there is any. What follows the person's own input is not the action's doing.
func (r *run) untold(ctx context.Context) []wire.Timeline {
	r.telling.Lock()
	defer r.telling.Unlock()
	rec := r.recording()
	if len(rec.Samples) <= r.told {
		return nil
	}
	acted := r.lastAction()
	agents := slices.DeleteFunc(rec.Of(wire.SawAction), func(s *wire.Sample) bool { return s.From != timeline.ByAgent })
	all := rec
	for i := range rec.Samples {
		if s := &rec.Samples[i]; s.Kind == wire.SawAction && s.T > acted && s.Name != "viewport" {
			if _, did := timeline.AgentDid(s, agents); !did {
				rec.Samples = rec.Samples[:i]
				break
			}
		}
	}
	t := r.news(ctx, rec, acted, acted, r.now(), lateEvents)
	if len(rec.Samples) < len(all.Samples) {
		r.told = len(all.Samples)
		r.cancel()
		go r.end("")
	}
	if len(t.Events)+len(t.Anomalies) == 0 {
		return nil
	}
	return []wire.Timeline{t}
}
