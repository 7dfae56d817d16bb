package inbox

import (
	"cmp"
	"log"
	"slices"
	"time"

	"layoutdelta/bridge/wire"
)

// grace is how long an agent with no link keeps its place: after a restart of the hub, and between
// shell calls.
const grace = time.Minute

// member is an agent on the roster. Its exported fields are stored.
type member struct {
	Agent wire.Agent  `json:"agent"`
	News  []wire.News `json:"news,omitempty"`

	links, waits, round int
	expected            *time.Timer
}

func (m *member) stopExpecting() {
	if m.expected != nil {
		m.expected.Stop()
		m.expected = nil
	}
}

// Join adds one link of an agent, to be ended with Leave.
func (in *Inbox) Join(agent wire.Agent) error {
	in.mu.Lock()
	defer in.mu.Unlock()
	m := in.members[agent.ID]
	if m == nil {
		m = &member{}
	}
	if err := in.describe(m, agent); err != nil {
		return err
	}
	in.members[agent.ID] = m
	m.links++
	m.stopExpecting()
	in.announce()
	return nil
}

// Update changes the name or the project of an agent that has joined.
func (in *Inbox) Update(agent wire.Agent) error {
	in.mu.Lock()
	defer in.mu.Unlock()
	defer in.announce()
	return in.describe(in.members[agent.ID], agent)
}

func (in *Inbox) describe(m *member, agent wire.Agent) error {
	if m.Agent == agent {
		return nil
	}
	err := in.write(func(t *txn) error {
		t.put(agentsBucket, []byte(agent.ID), member{Agent: agent, News: m.News})
		return nil
	})
	if err == nil {
		m.Agent = agent
	}
	return err
}

// Leave ends one link of an agent. With its last link goes its hold on notes, unless it is a shell agent.
func (in *Inbox) Leave(agentID string) {
	in.mu.Lock()
	defer in.mu.Unlock()
	m := in.members[agentID]
	if m.links--; m.links > 0 || in.closed {
		return
	}
	if m.Agent.Shell {
		in.expect(m)
	} else {
		in.dismiss(m)
	}
	in.announce()
}

// expect dismisses an agent unless it is back within the grace. A shell agent at work has no link
// to show for it, and stays until it has answered or the user takes its notes back.
func (in *Inbox) expect(m *member) {
	var timer *time.Timer
	timer = time.AfterFunc(grace, func() {
		in.mu.Lock()
		defer in.mu.Unlock()
		switch {
		case m.expected != timer:
		case m.Agent.Shell && len(in.heldBy(m.Agent.ID)) > 0:
			in.expect(m)
		default:
			in.dismiss(m)
			in.announce()
		}
	})
	m.expected = timer
}

func (in *Inbox) dismiss(m *member) {
	if err := in.write(func(t *txn) error {
		for _, r := range in.heldBy(m.Agent.ID) {
			t.save(requeued(r, true))
		}
		t.remove(agentsBucket, []byte(m.Agent.ID))
		return nil
	}); err != nil {
		log.Printf("the notes of an agent that left stay with it for now: %v", err)
		in.expect(m)
		return
	}
	delete(in.members, m.Agent.ID)
}

func requeued(r record, halfDone bool) record {
	r.Note.State, r.Note.Holder, r.Note.Requeued = wire.Queued, nil, r.Note.Requeued || halfDone
	return record{Note: r.Note}
}

func (in *Inbox) heldBy(agentID string) []record {
	var held []record
	for _, r := range in.open {
		if r.Note.State == wire.Working && r.Note.Holder.ID == agentID {
			held = append(held, r)
		}
	}
	return held
}

// Roster says who is connected and what each is doing.
func (in *Inbox) Roster() wire.Roster {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.roster()
}

// RepeatRoster tells the watcher the roster again, in order with its changes, for a newcomer's sake.
func (in *Inbox) RepeatRoster() {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.watcher.RosterChanged(in.roster())
}

func (in *Inbox) roster() wire.Roster {
	var roster wire.Roster
	for _, agent := range in.agents() {
		activity := wire.Idle
		switch m := in.members[agent.ID]; {
		case m.waits > 0:
			activity = wire.Listening
		case (m.links > 0 || agent.Shell) && len(in.heldBy(agent.ID)) > 0:
			activity = wire.Busy
		case m.links == 0:
			activity = wire.Away
		}
		roster.Agents = append(roster.Agents, wire.Presence{Agent: agent, Activity: activity})
	}
	return roster
}

// agents includes those that are away, so that their notes do not go astray meanwhile.
func (in *Inbox) agents() []wire.Agent {
	agents := make([]wire.Agent, 0, len(in.members))
	for _, m := range in.members {
		agents = append(agents, m.Agent)
	}
	slices.SortFunc(agents, func(a, b wire.Agent) int { return cmp.Compare(a.ID, b.ID) })
	return agents
}

// tell keeps news for an agent's next call. It runs inside write, once at most.
func (in *Inbox) tell(t *txn, agentID string, news wire.News) {
	if m := in.members[agentID]; m != nil {
		all := append(slices.Clone(m.News), news)
		t.put(agentsBucket, []byte(agentID), member{Agent: m.Agent, News: all})
		t.tx.OnCommit(func() { m.News = all })
	}
}

// News returns what an agent has not heard yet, once. It is not told to stop on a note that the user
// sent again, if that has come back to it.
func (in *Inbox) News(agentID string) []wire.News {
	in.mu.Lock()
	defer in.mu.Unlock()
	m := in.members[agentID]
	if m == nil || len(m.News) == 0 {
		return nil
	}
	news := m.News
	m.News = nil
	if err := in.write(func(t *txn) error {
		news = slices.DeleteFunc(news, func(one wire.News) bool {
			r, _ := t.record(one.RequestID)
			return one.Outcome == nil && r.Note.State != wire.Cancelled && r.Note.Holder != nil && r.Note.Holder.ID == agentID
		})
		t.put(agentsBucket, []byte(agentID), m)
		return nil
	}); err != nil {
		log.Printf("an agent may hear its news again after a restart: %v", err)
	}
	return news
}

// Holds reports whether an agent is working on a note from a session, sent on the origin it is on now.
func (in *Inbox) Holds(agentID string, s wire.Session) bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	return slices.ContainsFunc(in.heldBy(agentID), func(r record) bool {
		return r.Note.Session == s.ID && wire.Origin(r.Note.Pick.Page.URL) == wire.Origin(s.URL)
	})
}
