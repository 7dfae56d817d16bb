package hub

import (
	"context"
	"log"
	"sync"

	"layoutdelta/bridge/outcome"
	"layoutdelta/bridge/session"
	"layoutdelta/bridge/wire"
)

// measures keeps what is being measured.
type measures struct {
	// ahead holds, by note, the surveyor of a baseline that was begun as the note was sent.
	ahead sync.Map

	mu sync.Mutex // guards the maps below
	// surveying holds, by agent, a channel that closes once the surveys taken for it are stored.
	surveying map[string]chan struct{}
	// watching holds, by note, the way to end the watch on its latest reply.
	watching map[string]*context.CancelFunc
	// marks hold what layout_diff compares with, by agent and session.
	marks map[string]map[string]mark
}

// mark is a survey and the way to take it again.
type mark struct {
	locators []wire.Locator
	survey   wire.Survey
}

func newMeasures() *measures {
	return &measures{surveying: map[string]chan struct{}{}, watching: map[string]*context.CancelFunc{}, marks: map[string]map[string]mark{}}
}

func (m *measures) setMark(agentID, sessionID string, to mark) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.marks[agentID] == nil {
		m.marks[agentID] = map[string]mark{}
	}
	m.marks[agentID][sessionID] = to
}

func (m *measures) mark(agentID, sessionID string) (mark, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	found, ok := m.marks[agentID][sessionID]
	return found, ok
}

func (m *measures) forget(agentID string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.marks, agentID)
}

// inBackground runs a survey that no call waits for; whoever needs it calls await.
func (m *measures) inBackground(agentID string, survey func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	earlier, done := m.surveying[agentID], make(chan struct{})
	m.surveying[agentID] = done
	go func() {
		if earlier != nil {
			<-earlier
		}
		survey()
		m.mu.Lock()
		defer m.mu.Unlock()
		if m.surveying[agentID] == done {
			delete(m.surveying, agentID)
		}
		close(done)
	}()
}

func (m *measures) await(agentID string) {
	m.mu.Lock()
	done := m.surveying[agentID]
	m.mu.Unlock()
	if done != nil {
		<-done
	}
}

// watch ends the watch on a note's earlier reply, and starts one that lasts until end is called.
func (m *measures) watch(parent context.Context, requestID string) (ctx context.Context, end func()) {
	ctx, cancel := context.WithCancel(parent)
	m.mu.Lock()
	defer m.mu.Unlock()
	if earlier := m.watching[requestID]; earlier != nil {
		(*earlier)()
	}
	m.watching[requestID] = &cancel
	return ctx, func() {
		cancel()
		m.mu.Lock()
		defer m.mu.Unlock()
		if m.watching[requestID] == &cancel {
			delete(m.watching, requestID)
		}
	}
}

// measurement prepares to measure a reply. With no baseline, its outcome is known already.
func (h *Hub) measurement(note wire.Note, reply int) (*outcome.Measurement, *wire.Outcome, error) {
	before, found, err := h.inbox.Baseline(note.RequestID)
	if err != nil {
		return nil, nil, err
	}
	if !found {
		known := wire.Outcome{Verdict: wire.NotMeasured, Reason: wire.NotShown}
		if h.sessions.Get(note.Session) == nil {
			known.Reason = wire.TabGone
		}
		return nil, &known, h.inbox.SetOutcome(note.RequestID, note.Replies[reply].ID, known, false)
	}
	m := &outcome.Measurement{Pick: note.Pick, Before: before, Session: func() session.Session { return h.sessions.Get(note.Session) }}
	for _, earlier := range note.Replies[:reply] {
		if earlier.Outcome != nil && len(earlier.Outcome.Targets) > 0 {
			m.Previous = earlier.Outcome
		}
	}
	return m, nil, nil
}

// measure answers a done reply with its outcome, and goes on watching if there may be a later one.
func (h *Hub) measure(note wire.Note, reply int) (*wire.Outcome, error) {
	h.measures.await(note.Holder.ID)
	m, known, err := h.measurement(note, reply)
	if m == nil {
		return known, err
	}
	ctx, end := h.measures.watch(h.life, note.RequestID)
	first := m.First(ctx)
	if err = h.life.Err(); err == nil {
		err = h.inbox.SetOutcome(note.RequestID, note.Replies[reply].ID, first, false)
	}
	release := h.hold()
	go func() {
		defer release()
		defer end()
		if later, more := m.Later(ctx, first); more {
			h.tellLate(note, reply, later)
		}
	}()
	return &first, err
}

// resumeMeasures watches for the outcomes that the last hub left to come.
func (h *Hub) resumeMeasures() error {
	notes, err := h.inbox.Awaited()
	for _, note := range notes {
		reply := note.Awaited()
		m, _, err := h.measurement(note, reply)
		if err != nil {
			log.Printf("%s will not be measured: %v", note.RequestID, err)
		}
		if m == nil {
			continue
		}
		ctx, end := h.measures.watch(h.life, note.RequestID)
		go func() {
			defer end()
			if later := m.Resume(ctx); ctx.Err() == nil {
				h.tellLate(note, reply, later)
			}
		}()
	}
	return err
}

func (h *Hub) tellLate(note wire.Note, reply int, later wire.Outcome) {
	if err := h.inbox.SetOutcome(note.RequestID, note.Replies[reply].ID, later, true); err != nil {
		log.Printf("the late outcome of %s was not kept: %v", note.RequestID, err)
	}
}
