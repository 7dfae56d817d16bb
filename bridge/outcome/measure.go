package outcome

import (
	"context"
	"slices"
	"time"

	"layoutdelta/bridge/session"
	"layoutdelta/bridge/wire"
)

const (
	// noteReach is how many nodes around a note's element are watched for side effects.
	noteReach = 600
	// hotReloadTime is how long an unchanged page is given to change by itself.
	hotReloadTime = 1500 * time.Millisecond
	loadTime      = 5 * time.Second
	buildTime     = 30 * time.Second
	maxReloads    = 3

	quickLook  = 30 * time.Millisecond
	slowLook   = 400 * time.Millisecond
	settleLook = 20 * time.Millisecond
	settleTime = time.Second
)

// Baseline surveys the page around a note's elements.
func Baseline(ctx context.Context, s session.Session, pick wire.Pick) (wire.Survey, error) {
	return s.Survey(ctx, wire.SurveyQuery{Locators: Locators(pick), Limit: noteReach})
}

// Locators lists the ways to find a note's elements again.
func Locators(pick wire.Pick) []wire.Locator {
	locators := make([]wire.Locator, len(pick.Targets))
	for i, target := range pick.Targets {
		locators[i] = target.Locator
	}
	return locators
}

// Measurement follows one reply's edit into the page.
type Measurement struct {
	// Session returns the note's session as it is now; nil once it has gone.
	Session func() session.Session
	Pick    wire.Pick
	Before  wire.Survey
	// Previous is the outcome of the agent's last try, which this one must get past to count.
	Previous *wire.Outcome

	latest  wire.Outcome
	seen    wire.Survey
	keep    wire.Reason
	served  string
	reloads int
	// cold is set for a page that shows an edit only once it is loaded again.
	cold bool
	life life
}

// First returns the outcome to answer the reply with: at once if the edit has landed, else after
// giving the page time to change and, where that is safe, reloading it.
func (m *Measurement) First(ctx context.Context) wire.Outcome {
	m.latest = wire.Outcome{Verdict: wire.NotMeasured, Reason: wire.NoAnswer}
	if (m.until(ctx, hotReloadTime, quickLook, m.decided) && !m.ownDoing(ctx)) || m.latest.Reason == wire.TabGone {
		return m.latest
	}
	m.refresh(ctx)
	if m.decided() || m.latest.Reason == wire.Closed {
		return m.latest
	}
	if m.Previous == nil && !touched(m.latest) && m.otherMoved() {
		return m.latest
	}
	return wire.Outcome{Verdict: wire.StillToCome, Reason: m.keep}
}

// ownDoing reports whether what has changed is the page's own life, since the edit cannot be in it yet.
func (m *Measurement) ownDoing(ctx context.Context) bool {
	if s := m.Session(); s != nil && !m.Before.Built && m.doubtful() {
		keep, err := s.Keep(ctx)
		m.cold = err == nil && keep != wire.HotReload
	}
	return m.cold
}

// doubtful reports whether the page was never loaded again, and has changed in a way that nobody asked for.
func (m *Measurement) doubtful() bool {
	return m.seen.Document == m.Before.Document && (m.latest.Verdict == wire.Differs || m.latest.Verdict == wire.Changed)
}

// Later keeps watching after First, for a slow build. It reports whether there is more to say.
func (m *Measurement) Later(ctx context.Context, first wire.Outcome) (wire.Outcome, bool) {
	if m.decided() || (first.Verdict == wire.NotMeasured && first.Reason != wire.Closed) {
		return first, false
	}
	decided := m.watch(ctx, func() bool {
		if s := m.Session(); !m.decided() && s != nil && m.keep != wire.HotReload && m.reloads < maxReloads {
			if served, err := s.Served(ctx); err == nil && served != m.served {
				m.refresh(ctx)
			}
		}
		return m.decided()
	})
	switch {
	case decided || m.latest.Verdict == wire.NotMeasured:
	case m.keptForUser():
		m.latest = wire.Outcome{Verdict: wire.NotMeasured, Reason: m.keep}
	case m.life.once != nil:
		m.latest = *m.life.once
	case m.latest.Verdict == wire.Matched: // a node to be hidden went with the rest of the page
		m.latest = wire.Outcome{Verdict: wire.NotMeasured, Reason: wire.Closed}
	case !touched(m.latest) && !m.otherMoved():
		m.latest.Verdict, m.latest.Reason = wire.Unchanged, m.keep
	}
	return m.latest, ctx.Err() == nil && (decided || first.Verdict == wire.StillToCome)
}

// Resume returns the last word on an edit that a hub which has ended was still watching for.
func (m *Measurement) Resume(ctx context.Context) wire.Outcome {
	// The browser has yet to find this hub.
	m.until(ctx, buildTime, slowLook, func() bool { return m.latest.Reason != wire.TabGone && m.latest.Reason != wire.NoAnswer })
	last, _ := m.Later(ctx, m.First(ctx))
	return last
}

// keptForUser reports whether the page needs a reload to show the edit, and may not be given one.
func (m *Measurement) keptForUser() bool { return m.keep != "" && m.keep != wire.HotReload }

// otherMoved reports whether the edit seems to have landed somewhere else. Things that only came or
// went are as likely the page's own life.
func (m *Measurement) otherMoved() bool {
	return !m.keptForUser() && !unfed(m.Before, m.seen) && slices.ContainsFunc(m.latest.Effects, func(e wire.Effect) bool { return e.Kind == wire.Moved || e.Kind == wire.Resized })
}

// decided reports whether the latest look shows the edit, or shows that it can never be measured.
func (m *Measurement) decided() bool {
	if m.latest.Verdict == wire.NotMeasured {
		return m.latest.Reason != wire.NoAnswer && m.latest.Reason != wire.TabGone && m.latest.Reason != wire.Closed
	}
	if m.cold && m.doubtful() {
		return false
	}
	if m.Previous != nil && m.latest.Verdict != wire.Matched && sameTargets(m.latest, *m.Previous) {
		return false
	}
	// An element that is missing may only be waiting for its page to render.
	missing := slices.ContainsFunc(m.latest.Targets, func(t wire.Measured) bool { return t.Gone })
	return touched(m.latest) && (!missing || m.settledMissing())
}

// settledMissing tells a deleted element from one that a page in the middle of loading lacks: the
// rest of the page is there.
func (m *Measurement) settledMissing() bool {
	p, back, outside := pair(m.Before, m.seen), 0, 0
	inside := make([]bool, len(m.Before.Spots))
	for a, spot := range m.Before.Spots {
		inside[a] = p.forward[a] == lost || (spot.Parent >= 0 && inside[spot.Parent])
		if !inside[a] {
			outside++
			if p.forward[a] >= 0 {
				back++
			}
		}
	}
	return 2*back > outside
}

func sameTargets(a, b wire.Outcome) bool {
	return slices.EqualFunc(a.Targets, b.Targets, func(x, y wire.Measured) bool {
		return x.Got == y.Got && x.Gone == y.Gone && x.Hidden == y.Hidden && slices.Equal(x.Changes, y.Changes)
	})
}

// until looks at the page until done says so or the time is up, and reports which.
func (m *Measurement) until(ctx context.Context, limit, every time.Duration, done func() bool) bool {
	for deadline := time.Now().Add(limit); ; {
		if m.look(ctx); done() {
			return true
		}
		if time.Now().After(deadline) || !pause(ctx, every) {
			return false
		}
	}
}

// look judges the page. Once the note's nodes have changed it looks again until they hold still,
// since motion that a script drives cannot be skipped to its end.
func (m *Measurement) look(ctx context.Context) {
	for deadline := time.Now().Add(settleTime); ; {
		s := m.Session()
		if s == nil {
			m.latest = wire.Outcome{Verdict: wire.NotMeasured, Reason: wire.TabGone}
			return
		}
		survey, err := Baseline(ctx, s, m.Pick)
		if err != nil || survey.Loading {
			m.latest = wire.Outcome{Verdict: wire.NotMeasured, Reason: wire.NoAnswer}
			return
		}
		m.seen, m.latest = survey, m.life.leftOut(m.Before, survey, Judge(m.Pick, m.Before, survey))
		if !touched(m.latest) || time.Now().After(deadline) || !pause(ctx, settleLook) {
			return
		}
		if again, err := s.Survey(ctx, wire.SurveyQuery{Locators: Locators(m.Pick), Limit: 1}); err == nil && slices.Equal(foundBoxes(again), foundBoxes(survey)) {
			return
		}
	}
}

func foundBoxes(survey wire.Survey) []wire.Box {
	boxes := make([]wire.Box, len(survey.Found))
	for i, found := range survey.Found {
		if found.Spot >= 0 {
			boxes[i] = survey.Spots[found.Spot].Box
		}
	}
	return boxes
}

// refresh reloads the page, unless that would cost the user something.
func (m *Measurement) refresh(ctx context.Context) {
	s, document := m.Session(), m.seen.Document
	safe := func() bool {
		keep, err := s.Keep(ctx)
		m.keep = keep
		return err == nil && keep == ""
	}
	if s == nil || (m.latest.Verdict == wire.NotMeasured && m.latest.Reason != wire.Closed) || !safe() {
		return
	}
	// Taken first, so that a build which lands during the reload still shows as new. That takes a
	// moment, in which the user may have started to type.
	if m.served, _ = s.Served(ctx); !safe() {
		return
	}
	m.reloads++
	if s.Reload(ctx) == nil {
		m.until(ctx, loadTime, quickLook, func() bool {
			return m.seen.Document != document && m.latest.Reason != wire.NoAnswer && (m.decided() || !touched(m.latest))
		})
	}
}

func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

// Loaded surveys a page that may be in the middle of a reload, once it is through.
func Loaded(ctx context.Context, current func() session.Session, query wire.SurveyQuery) (wire.Survey, error) {
	for deadline := time.Now().Add(loadTime); ; {
		s := current()
		if s == nil {
			return wire.Survey{}, wire.Fail(wire.SessionGone, "call status to see the open sessions", "the session closed")
		}
		survey, err := s.Survey(ctx, query)
		if loading := survey.Loading || wire.Is(err, wire.PageBusy); !loading || time.Now().After(deadline) || !pause(ctx, quickLook) {
			return survey, err
		}
	}
}
