package session

import (
	"cmp"
	"slices"
	"sync"

	"layoutdelta/bridge/wire"
)

// Access reports whether an agent may reach a session as things stand.
type Access func(agent wire.Agent, session Session) bool

// Registry holds the open sessions, and remembers which one each agent was using.
type Registry struct {
	access Access

	mu       sync.Mutex // guards the maps
	sessions map[string]Session
	visits   map[string]*visits // by agent id
}

type visits struct {
	last string
	// granted maps the sessions that sent the agent a note to the origin that they were on.
	granted map[string]string
}

// NewRegistry returns an empty Registry.
func NewRegistry(access Access) *Registry {
	return &Registry{access: access, sessions: map[string]Session{}, visits: map[string]*visits{}}
}

// Put adds a session, or replaces the one with its id.
func (r *Registry) Put(s Session) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.sessions[s.Info().ID] = s
}

// Remove drops a session, unless another has taken its place.
func (r *Registry) Remove(s Session) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if id := s.Info().ID; r.sessions[id] == s {
		delete(r.sessions, id)
	}
}

// Get returns a session whoever asks; nil if it has gone.
func (r *Registry) Get(id string) Session {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.sessions[id]
}

// Grant opens a session to the agent that got a note from it, for as long as it stays on that origin.
func (r *Registry) Grant(agentID string, note wire.Note) {
	r.mu.Lock()
	defer r.mu.Unlock()
	v := r.visitsOf(agentID)
	v.last, v.granted[note.Session] = note.Session, wire.Origin(note.Pick.Page.URL)
}

// Forget drops what is remembered of an agent.
func (r *Registry) Forget(agentID string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.visits, agentID)
}

func (r *Registry) visitsOf(agentID string) *visits {
	if r.visits[agentID] == nil {
		r.visits[agentID] = &visits{granted: map[string]string{}}
	}
	return r.visits[agentID]
}

// Reachable lists the sessions that an agent may use: those with a selection first, then the most
// recently active.
func (r *Registry) Reachable(agent wire.Agent) []Session {
	r.mu.Lock()
	var granted, others []Session
	for id, s := range r.sessions {
		if origin, ok := r.visitsOf(agent.ID).granted[id]; ok && origin == wire.Origin(s.Info().URL) {
			granted = append(granted, s)
		} else {
			others = append(others, s)
		}
	}
	r.mu.Unlock()
	reachable := append(granted, slices.DeleteFunc(others, func(s Session) bool { return !r.access(agent, s) })...)
	slices.SortFunc(reachable, func(first, second Session) int {
		a, b := first.Info(), second.Info()
		return cmp.Or(cmp.Compare(b.SelectedAt, a.SelectedAt), cmp.Compare(b.ActiveAt, a.ActiveAt), cmp.Compare(a.ID, b.ID))
	})
	return reachable
}

// Last is the id of the session that an agent last used; "" if there is none.
func (r *Registry) Last(agentID string) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.visitsOf(agentID).last
}

// SetLast sets the session that an agent's next call means; with "" that call chooses anew.
func (r *Registry) SetLast(agentID, id string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.visitsOf(agentID).last = id
}

// Resolve returns the session that a call means: the one named, else the one that the agent last
// used, else the first that it may reach.
func (r *Registry) Resolve(agent wire.Agent, id string) (Session, error) {
	reachable := r.Reachable(agent)
	r.mu.Lock()
	defer r.mu.Unlock()
	v := r.visitsOf(agent.ID)
	wanted := cmp.Or(id, v.last)
	at := slices.IndexFunc(reachable, func(s Session) bool {
		// An endpoint may have hundreds of pages, and none of them is the obvious one.
		return s.Info().ID == wanted || (wanted == "" && s.Info().Kind != wire.Attached)
	})
	if at >= 0 {
		v.last = reachable[at].Info().ID
		return reachable[at], nil
	}
	if wanted == v.last {
		// The agent hears once that its session has gone, and is not moved to another unawares.
		v.last = ""
	}
	switch {
	case wanted == "":
		return nil, wire.Fail(wire.NoSession, "call page_open or open_window, or ask the user to Alt+click an element", "no page of this project is open")
	case r.sessions[wanted] != nil:
		return nil, wire.Fail(wire.NotAllowed, "ask the user to Alt+click an element there and choose this agent", "session %q belongs to another project", wanted)
	default:
		return nil, wire.Fail(wire.SessionGone, "call status to see the open ones", "session %q is closed, or is on a site that is not enabled", wanted)
	}
}
