package outcome

import (
	"context"
	"slices"
	"time"

	"layoutdelta/bridge/wire"
)

const (
	// rebuildTime is how long an app is given to be built, installed and taken back to the note's screen.
	rebuildTime = 10 * time.Minute
	rebuildLook = time.Second
	// restartTime is how long an app that is back, and looks as it did, is given to finish starting.
	restartTime = 3 * time.Second
)

// watch follows a page until done says so, or an app through its rebuild.
func (m *Measurement) watch(ctx context.Context, done func() bool) bool {
	if m.Before.Built {
		return m.awaitRebuild(ctx)
	}
	return m.until(ctx, buildTime, slowLook, done)
}

// awaitRebuild watches an app until it shows the edit, or has come back without it.
func (m *Measurement) awaitRebuild(ctx context.Context) bool {
	old := m.Before.Document
	if m.Previous != nil {
		old = m.seen.Document // the last try has been built already
	}
	back := func() bool {
		missing := slices.ContainsFunc(m.latest.Targets, func(t wire.Measured) bool { return t.Gone })
		return m.latest.Verdict != wire.NotMeasured && m.seen.Document != old && !missing
	}
	if m.until(ctx, rebuildTime, rebuildLook, func() bool { return m.decided() || back() }) {
		m.keep = ""
	}
	return m.decided() || m.until(ctx, restartTime, slowLook, m.decided)
}
