package live

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"layoutdelta/bridge/session"
	"layoutdelta/bridge/timeline"
	"layoutdelta/bridge/wire"
)

// purpose is whom a run is for.
type purpose int

const (
	// asked: an agent's timeline_start. byPerson: the Record button. automatic: what follows actions.
	asked purpose = iota
	byPerson
	automatic
)

// cursor is how far a frame's samples have been read.
type cursor struct {
	doc  string
	have int
}

// run is a recording in progress.
type run struct {
	*Manager
	// base has the fields that never change.
	base    wire.Timeline
	purpose purpose
	agent   wire.Agent // for the person, only the profile as ID
	project string
	replay  bool
	// loading is set while the page that the run is for has yet to replace the one before it.
	// superseded says that a newer run tells the news.
	loading, superseded atomic.Bool
	// life ends when the run stops reading. done is closed once it has been saved.
	life    context.Context
	cancel  context.CancelFunc
	done    chan struct{}
	ending  sync.Once
	expiry  *time.Timer
	cleanup func()

	// telling orders reports, and guards the fields below and the tasks among the samples.
	telling sync.Mutex
	// told counts the samples, and heard holds the anomalies, that an action's report has given.
	told      int
	heard     map[string]bool
	explained map[string]wire.Anomaly
	profiled  map[*wire.Task]bool
	final     wire.Timeline
	saveErr   error

	mu         sync.Mutex // guards the fields below
	rec        timeline.Recording
	size       int
	events     []json.RawMessage
	replaySize int
	unreplayed bool
	cursors    map[int]*cursor
	listed     time.Time
	lent       string // the document that has replay.js
	site       string // the origin on which the agent's access was last checked
	logged     map[wire.Happening]bool
	keyframes  []wire.Keyframe
	acted      float64
	ended      string
}

func (r *run) now() float64 {
	return float64(time.Now().UnixMicro())/1000 - float64(r.base.StartedAt)
}

// page returns the session as it is now. An agent's access is checked anew on each site.
func (r *run) page() (session.Web, error) {
	s := r.Sessions.Get(r.base.Session)
	web, isWeb := s.(session.Web)
	if !isWeb {
		return nil, wire.Fail(wire.SessionGone, "", "the page was closed, or left the site")
	}
	site := wire.Origin(s.Info().URL)
	r.mu.Lock()
	checked := r.site == site
	r.mu.Unlock()
	if !checked && r.purpose != byPerson {
		if !slices.ContainsFunc(r.Sessions.Reachable(r.agent), func(o session.Session) bool { return o.Info().ID == r.base.Session }) {
			return nil, wire.Fail(wire.NotAllowed, "", "the tab went to another project")
		}
		r.mu.Lock()
		r.site = site
		r.mu.Unlock()
	}
	return web, nil
}

// recording is the samples so far. Later ones do not disturb it.
func (r *run) recording() timeline.Recording {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.rec.Snapshot()
}
