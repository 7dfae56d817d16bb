package hub

import (
	"context"
	"log"
	"slices"
	"sync"
	"time"

	"layoutdelta/bridge/outcome"
	"layoutdelta/bridge/session"
	"layoutdelta/bridge/wire"
)

const (
	// aheadWait is how long a note is left unstored for its survey. The browser's outbox has it meanwhile.
	aheadWait = 50 * time.Millisecond
	// aheadLife is how long that survey stands for the page as an agent finds it.
	aheadLife = 200 * time.Millisecond
)

type surveyor = func() (wire.Survey, error)

// surveyAhead surveys the page of a note that an agent may take at once. After the note is stored, a
// survey has to queue behind all the drawing that the news brings.
func (h *Hub) surveyAhead(s session.Session, sent wire.Submission) {
	listens := func(p wire.Presence) bool { return p.Activity == wire.Listening }
	if s == nil || sent.Held || !slices.ContainsFunc(h.inbox.Roster().Agents, listens) {
		return
	}
	survey := sync.OnceValues(func() (wire.Survey, error) { return outcome.Baseline(h.life, s, sent.Pick) })
	h.measures.ahead.Store(sent.ID, survey)
	time.AfterFunc(aheadLife, func() { h.measures.ahead.Delete(sent.ID) })
	waiting, done := context.WithTimeout(h.life, aheadWait)
	go func() {
		defer done()
		_, _ = survey()
	}()
	<-waiting.Done()
}

func (h *Hub) baseline(s session.Session, note wire.Note) (wire.Survey, error) {
	if begun, ok := h.measures.ahead.LoadAndDelete(note.ID); ok {
		return begun.(surveyor)()
	}
	return outcome.Baseline(h.life, s, note.Pick)
}

// delivered holds notes back until their pages are surveyed, or a quick edit could get there first.
// A page that does not answer holds them only for a moment.
func (h *Hub) delivered(agent wire.Agent, result wire.Deliveries) {
	late, cancel := context.WithTimeout(h.life, time.Second)
	defer cancel()
	for _, delivery := range result.Notes {
		h.sessions.Grant(agent.ID, delivery.Note)
		h.timelines.Grant(agent.ID, delivery.Note)
		select {
		case <-h.takeBaseline(agent, delivery.Note):
		case <-late.Done():
		}
	}
}

// takeBaseline surveys the page as an agent gets a note. The channel closes once the page may be
// changed. A note that is delivered again keeps its first baseline, since the work may be half done.
func (h *Hub) takeBaseline(agent wire.Agent, note wire.Note) <-chan struct{} {
	surveyed, done := context.WithCancel(context.Background())
	h.measures.inBackground(agent.ID, func() {
		defer done()
		s := h.sessions.Get(note.Session)
		if _, taken, err := h.inbox.Baseline(note.RequestID); s == nil || taken || err != nil {
			return
		}
		survey, err := h.baseline(s, note)
		if done(); err != nil || wire.Origin(survey.Page.URL) != wire.Origin(note.Pick.Page.URL) {
			return
		}
		h.measures.setMark(agent.ID, note.Session, mark{outcome.Locators(note.Pick), survey})
		if err := h.inbox.KeepBaseline(note.RequestID, survey); err != nil {
			log.Printf("%s will not be measured: %v", note.RequestID, err)
		}
	})
	return surveyed.Done()
}
