package live

import (
	"context"
	"encoding/base64"
	"slices"
	"time"

	"layoutdelta/bridge/session"
	"layoutdelta/bridge/timeline"
	"layoutdelta/bridge/timeline/store"
	"layoutdelta/bridge/wire"
)

const (
	maxKeyframes = 60
	everyFrame   = 60
	// examTime is how long a stop waits for the exams of what has only just appeared.
	examTime = 700 * time.Millisecond
	// partingTime is how long a page has to hand over its last samples.
	partingTime = 2 * time.Second
	// noteEvents is how many events travel with a note.
	noteEvents = 24
)

// Start begins a recording that an agent has asked for.
func (m *Manager) Start(ctx context.Context, agent wire.Agent, web session.Web, query wire.StartQuery) (wire.Timeline, error) {
	if r := m.running(agent.ID, web.Info().ID, asked); r != nil {
		return wire.Timeline{}, wire.Fail(wire.BadInput, "call timeline_stop first", "timeline %s is already recording this session", r.base.ID)
	}
	r, err := m.open(ctx, m.begin(agent, web, asked, query, func() func() {
		release := m.Hold()
		// Without the debugger there are no errors, profiles or pictures, and the rest stands.
		unwatch, err := web.Watch(ctx, nil)
		if err != nil {
			return release
		}
		unprofile := m.profilers.use(ctx, web)
		return func() { unprofile(); unwatch(); release() }
	}))
	if err != nil {
		return wire.Timeline{}, err
	}
	r.keyframe(ctx, "start")
	return r.base, nil
}

// Record begins a recording of the person's own. It never attaches the debugger.
func (m *Manager) Record(ctx context.Context, profile string, web session.Web) (wire.Timeline, error) {
	if r := m.running(profile, web.Info().ID, byPerson); r != nil {
		return r.base, nil
	}
	r, err := m.open(ctx, m.begin(wire.Agent{ID: profile}, web, byPerson, wire.StartQuery{FPS: everyFrame, Replay: true}, m.Hold))
	return r.base, err
}

// open has the page take its first look, before which no change could be told.
func (m *Manager) open(ctx context.Context, r *run) (*run, error) {
	if _, err := r.readAll(ctx, wire.RecordQuery{}); err != nil {
		r.end("")
		return r, err
	}
	m.remember(r.agent.ID, r.base.ID)
	go r.pump(0)
	return r, nil
}

func (r *run) keyframe(ctx context.Context, label string) {
	r.mu.Lock()
	n := len(r.keyframes)
	r.mu.Unlock()
	web, err := r.page()
	if err != nil || n >= maxKeyframes && label != "stop" {
		return
	}
	frame := wire.Keyframe{T: timeline.Round(r.now()), Label: label}
	var jpeg []byte
	image, err := web.Screenshot(ctx, "")
	if err == nil {
		jpeg, err = base64.StdEncoding.DecodeString(image.Base64)
	}
	if err == nil {
		frame.Path, err = r.Store.SaveKeyframe(r.base, n, jpeg)
	}
	if err != nil {
		frame.Label += " (no picture: " + wire.AsError(err).Message + ")"
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.keyframes = append(r.keyframes, frame)
}

// Sample returns an agent's running recording as it is so far, with the watched elements as they are.
func (m *Manager) Sample(ctx context.Context, agent wire.Agent, query wire.TimelineQuery) (glance wire.Glance, err error) {
	r := m.running(agent.ID, query.Session, asked)
	if r == nil {
		glance.Timeline, err = m.Stop(ctx, agent, query)
		return glance, err
	}
	if glance.Timeline, err = r.current(ctx); err != nil {
		return glance, err
	}
	if web, err := r.page(); err == nil {
		glance.Watched, _ = preview(ctx, web, m.rulesOf(agent.ID, r.base.Session), false) // a page that is loading has none
	}
	return glance, nil
}

// Stop ends a recording. One that has stopped by itself is returned all the same, with the reason.
func (m *Manager) Stop(ctx context.Context, agent wire.Agent, query wire.TimelineQuery) (wire.Timeline, error) {
	r, head, err := m.find(agent, query)
	switch {
	case err != nil:
		return wire.Timeline{}, err
	case r == nil && (head.Timeline.Ended != "" || query.ID != ""):
		return head.Timeline, nil
	case r == nil || r.purpose == automatic || r.agent.ID != agent.ID:
		return wire.Timeline{}, wire.Fail(wire.BadInput, "call timeline_start, or timeline_get_delta for the last one", "no timeline is recording")
	}
	if batch, err := r.readAll(ctx, wire.RecordQuery{}); err == nil && batch.Examining {
		_, _ = r.readAll(ctx, wire.RecordQuery{Wait: wire.ForExams, WaitMs: int(examTime.Milliseconds())}) // what has come by then counts
	}
	if r.purpose == asked && r.life.Err() == nil {
		r.keyframe(ctx, "stop")
	}
	r.end("")
	m.remember(agent.ID, r.base.ID)
	return r.final, r.saveErr
}

func (r *run) expire() {
	if r.purpose == automatic {
		r.end("")
	} else {
		r.end("it reached its limit of " + r.Limits.Time.String())
	}
}

// end stops and saves the run, and returns once that is done. reason is for one that nobody stopped.
func (r *run) end(reason string) {
	r.ending.Do(func() {
		r.cancel()
		ctx, cancel := context.WithTimeout(context.Background(), partingTime)
		defer cancel()
		_, _ = r.readAll(ctx, wire.RecordQuery{Stop: true}) // a page that has gone has nothing more
		r.mu.Lock()
		r.ended = reason
		r.mu.Unlock()
		var late []wire.Timeline
		if r.purpose == automatic && !r.superseded.Load() {
			late = r.untold(ctx)
		}
		r.final = r.compile(ctx)
		r.final.Running = false
		if len(r.recording().Samples) > 0 {
			r.saveErr = r.save(r.final)
		}
		r.state.Lock()
		r.expiry.Stop() // which would hold every sample until its time
		delete(r.runs, r.base.ID)
		r.late[r.agent.ID] = append(r.late[r.agent.ID], late...)
		r.state.Unlock()
		close(r.done)
		if r.purpose == byPerson {
			r.Ended(r.agent.ID, r.final)
		}
		r.prune()
		r.cleanup()
	})
}

func (r *run) head(t wire.Timeline) store.Head {
	head := store.Head{Owner: r.agent.ID, Timeline: t}
	// What the person recorded is for the agent that gets their note, and no other.
	if r.purpose != byPerson {
		head.Project = r.agent.Project
	}
	return head
}

func (r *run) save(t wire.Timeline) error {
	r.telling.Lock()
	defer r.telling.Unlock()
	r.mu.Lock()
	samples, events := slices.Clip(r.rec.Samples), slices.Clip(r.events)
	r.mu.Unlock()
	return r.Store.Save(r.head(t), samples, events)
}

// current compiles all that the page has so far.
func (r *run) current(ctx context.Context) (wire.Timeline, error) {
	if r.life.Err() != nil {
		<-r.done
		return r.final, r.saveErr
	}
	_, _ = r.readAll(ctx, wire.RecordQuery{}) // a page that is loading has told what it had
	return r.compile(ctx), nil
}

// Read returns a recording, running or not, with the events that the query asks for.
func (m *Manager) Read(ctx context.Context, agent wire.Agent, query wire.TimelineQuery) (wire.Timeline, error) {
	r, head, err := m.find(agent, query)
	if err == nil && r != nil {
		head.Timeline, err = r.current(ctx)
	}
	t := head.Timeline
	t.Events = slices.DeleteFunc(slices.Clone(t.Events), func(e wire.TimelineEvent) bool {
		return e.T < query.Since || len(query.Types) > 0 && !slices.Contains(query.Types, e.Type)
	})
	return t, err
}

// Export keeps a recording's bundle for good, and returns its path.
func (m *Manager) Export(ctx context.Context, agent wire.Agent, query wire.TimelineQuery) (string, error) {
	r, head, err := m.find(agent, query)
	if err == nil && r != nil {
		if head.Timeline, err = r.current(ctx); err == nil && head.Timeline.Running {
			err = r.save(head.Timeline)
		}
	}
	if err != nil {
		return "", err
	}
	return m.Store.Export(head.Timeline, agent.Project, query.Path)
}

// Replay returns the rrweb events of a profile's finished recording.
func (m *Manager) Replay(profile, id string) (string, error) {
	_, head, err := m.find(wire.Agent{ID: profile}, wire.TimelineQuery{ID: id})
	if err != nil {
		return "", err
	}
	return m.Store.Replay(head.Timeline)
}

// ForNote returns the short form of a profile's recording; nil if it has none by that id.
func (m *Manager) ForNote(ctx context.Context, profile, id string) *wire.Timeline {
	t, err := m.Read(ctx, wire.Agent{ID: profile}, wire.TimelineQuery{ID: id})
	if id == "" || err != nil {
		return nil
	}
	for i := range t.Events {
		if e := &t.Events[i]; e.Type == wire.UserAction || e.Type == wire.ErrorLogged || e.Type == wire.RequestFailed {
			e.Minor = false
		}
	}
	t.Events, t.Omitted = timeline.Brief(t.Events, noteEvents, nil)
	return &t
}
