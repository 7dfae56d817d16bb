// Package live runs recordings: it reads the probe in each frame, across navigations, and turns what
// it has into reports and files.
package live

import (
	"context"
	"crypto/rand"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"layoutdelta/bridge/session"
	"layoutdelta/bridge/timeline"
	"layoutdelta/bridge/timeline/store"
	"layoutdelta/bridge/wire"
)

// Limits are where a recording stops by itself.
type Limits struct {
	Time time.Duration
	// Samples counts an exam as several. Replay is in bytes.
	Samples, Replay int
}

// UsualLimits hold a minute of 100 elements that move in every frame.
var UsualLimits = Limits{Time: 10 * time.Minute, Samples: 400_000, Replay: 20 << 20}

// Options are what a Manager needs of the hub.
type Options struct {
	Store    store.Store
	Sessions *session.Registry
	Limits   Limits
	// Hold keeps the hub running until its result is called.
	Hold func() (release func())
	// Held returns the ids of the recordings that must not be pruned.
	Held func() map[string]bool
	// Ended hears when a browser profile's recording has been saved.
	Ended func(profile string, t wire.Timeline)
}

// place is an agent, or a profile, in one session.
type place struct{ owner, session string }

// Manager holds the running recordings and each agent's focus. It is safe for concurrent use.
type Manager struct {
	Options
	profilers profilers

	state  sync.Mutex // guards the fields below
	runs   map[string]*run
	focus  map[place][]wire.FocusRule
	latest map[string]string          // by owner
	grants map[[2]string]bool         // an agent's id and a timeline's
	late   map[string][]wire.Timeline // by agent: what its ended runs had not told
	pruned time.Time
}

// New returns a Manager with no recordings.
func New(options Options) *Manager {
	return &Manager{
		Options: options, runs: map[string]*run{}, focus: map[place][]wire.FocusRule{}, latest: map[string]string{},
		grants: map[[2]string]bool{}, late: map[string][]wire.Timeline{},
	}
}

// Close saves every recording.
func (m *Manager) Close() {
	var closing sync.WaitGroup
	for _, r := range m.where(func(*run) bool { return true }) {
		closing.Go(func() { r.end("the hub stopped") })
	}
	closing.Wait()
}

// where lists runs, the oldest first. One that is ending is among them until it has been saved.
func (m *Manager) where(keep func(*run) bool) []*run {
	m.state.Lock()
	defer m.state.Unlock()
	runs := slices.DeleteFunc(slices.Collect(maps.Values(m.runs)), func(r *run) bool { return !keep(r) })
	slices.SortFunc(runs, func(a, b *run) int { return int(a.base.StartedAt - b.base.StartedAt) })
	return runs
}

func (m *Manager) running(owner, sessionID string, why purpose) *run {
	runs := m.where(func(r *run) bool {
		return r.agent.ID == owner && r.purpose == why && r.life.Err() == nil && (sessionID == "" || r.base.Session == sessionID)
	})
	if len(runs) == 0 {
		return nil
	}
	return runs[len(runs)-1]
}

// begin makes a run. prepare runs before its clock starts, and returns what undoes it.
func (m *Manager) begin(agent wire.Agent, web session.Web, why purpose, query wire.StartQuery, prepare func() func()) *run {
	info := web.Info()
	r := &run{
		Manager: m, purpose: why, agent: agent, project: info.Project, replay: query.Replay, done: make(chan struct{}), cleanup: prepare(),
		heard: map[string]bool{}, explained: map[string]wire.Anomaly{}, profiled: map[*wire.Task]bool{}, logged: map[wire.Happening]bool{},
		cursors: map[int]*cursor{0: {}}, site: wire.Origin(info.URL), rec: timeline.Recording{FPS: query.FPS},
	}
	r.base = wire.Timeline{ID: "tl" + strings.ToLower(rand.Text()[:6]), Session: info.ID, StartedAt: time.Now().UnixMilli(), FPS: query.FPS}
	r.life, r.cancel = context.WithCancel(context.Background())
	m.state.Lock()
	defer m.state.Unlock()
	r.expiry = time.AfterFunc(m.Limits.Time, r.expire)
	m.runs[r.base.ID] = r
	return r
}

func (m *Manager) remember(owner, id string) {
	m.state.Lock()
	defer m.state.Unlock()
	m.latest[owner] = id
}

// Grant lets an agent read the recording that came with a note, and makes it that agent's latest.
func (m *Manager) Grant(agentID string, note wire.Note) {
	if note.Timeline == nil {
		return
	}
	m.state.Lock()
	defer m.state.Unlock()
	m.grants[[2]string{agentID, note.Timeline.ID}], m.latest[agentID] = true, note.Timeline.ID
}

// Forget ends the recordings of an agent that has left, and drops what is remembered of it.
func (m *Manager) Forget(agentID string) {
	for _, r := range m.where(func(r *run) bool { return r.agent.ID == agentID }) {
		r.end("its agent left")
	}
	m.state.Lock()
	defer m.state.Unlock()
	maps.DeleteFunc(m.focus, func(p place, _ []wire.FocusRule) bool { return p.owner == agentID })
	maps.DeleteFunc(m.grants, func(pair [2]string, _ bool) bool { return pair[0] == agentID })
	delete(m.latest, agentID)
	delete(m.late, agentID)
}

func (m *Manager) mayRead(agent wire.Agent, head store.Head) bool {
	m.state.Lock()
	defer m.state.Unlock()
	return head.Owner == agent.ID || m.grants[[2]string{agent.ID, head.Timeline.ID}] || head.Project != "" && head.Project == agent.Project
}

// find returns the recording that a query means: a run if it is one, else its head from the disk.
// Without an id it is the one that the agent started and has not stopped, else its latest.
func (m *Manager) find(agent wire.Agent, query wire.TimelineQuery) (*run, store.Head, error) {
	id := query.ID
	if r := m.running(agent.ID, query.Session, asked); id == "" && r != nil {
		id = r.base.ID
	}
	m.state.Lock()
	if id == "" {
		id = m.latest[agent.ID]
	}
	r := m.runs[id]
	m.state.Unlock()
	if id == "" {
		return nil, store.Head{}, wire.Fail(wire.NoBaseline, "call timeline_start or page_action first", "nothing has been recorded")
	}
	var head store.Head
	var err error
	if r != nil {
		head = r.head(r.base)
	} else {
		head, err = m.Store.Load(id)
	}
	if err == nil && !m.mayRead(agent, head) {
		err = store.Unknown(id)
	}
	return r, head, err
}

// prune keeps the store within its limits, looking once a minute at most.
func (m *Manager) prune() {
	m.state.Lock()
	due := time.Since(m.pruned) > time.Minute
	if due {
		m.pruned = time.Now()
	}
	held := slices.Concat(slices.Collect(maps.Keys(m.runs)), slices.Collect(maps.Values(m.latest)))
	m.state.Unlock()
	if due {
		ids := m.Held()
		for _, id := range held {
			ids[id] = true
		}
		m.Store.Prune(ids, store.MaxAge, store.MaxSize)
	}
}
