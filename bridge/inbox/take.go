package inbox

import (
	"context"
	"slices"
	"time"

	"layoutdelta/bridge/wire"
)

// earlierTurns is how much of a thread comes with its next note.
const earlierTurns = 3

// Take hands the oldest queued note that an agent may have to it. It waits for one until the wait's
// time is up or there is news. A call whose ctx has ended takes nothing.
func (in *Inbox) Take(ctx context.Context, agentID string, wait wire.Wait) (wire.Deliveries, error) {
	timeout := time.NewTimer(time.Until(time.UnixMilli(wait.Until)))
	defer timeout.Stop()
	in.mu.Lock()
	defer in.mu.Unlock()
	m := in.members[agentID]
	if m == nil {
		return wire.Deliveries{}, context.Canceled
	}
	m.waits++
	in.announce()
	defer func() { m.waits--; in.announce() }()
	for late := false; ctx.Err() == nil; {
		// An agent that repeats the call or the round that delivered a note never saw it.
		notes := slices.DeleteFunc(in.heldBy(agentID), func(r record) bool {
			return r.Call != wait.Call && (r.Round == 0 || r.Round != wait.Round)
		})
		if len(notes) == 0 {
			notes = in.queuedFor(agentID, 1)
		}
		if len(notes) > 0 || late || slices.ContainsFunc(m.News, urgent) {
			return in.deliver(m, notes[:min(1, len(notes))], wait)
		}
		changed := in.changed
		in.mu.Unlock()
		select {
		case <-changed:
		case <-timeout.C:
			late = true
		case <-ctx.Done():
		}
		in.mu.Lock()
	}
	return wire.Deliveries{}, ctx.Err()
}

// urgent news is worth ending a wait for.
func urgent(news wire.News) bool {
	return news.Outcome != nil && news.Outcome.Verdict != wire.Unchanged
}

// Pending lists the notes that an agent may have, without waiting.
func (in *Inbox) Pending(agentID string, query wire.PendingQuery) (wire.Deliveries, error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	m := in.members[agentID]
	if m == nil {
		return wire.Deliveries{}, context.Canceled
	}
	var again, held []record
	for _, r := range in.heldBy(agentID) {
		if r.Call == query.Call {
			again = append(again, r)
		} else if query.Taken {
			held = append(held, r)
		}
	}
	notes := append(again, in.queuedFor(agentID, query.Limit-len(again))...)
	if !query.Take {
		return in.deliveries(agentID, append(held, notes...), 0)
	}
	taken, err := in.deliver(m, notes, wire.Wait{Call: query.Call})
	if err != nil {
		return taken, err
	}
	result, err := in.deliveries(agentID, held, 0)
	result.Notes = append(result.Notes, taken.Notes...)
	return result, err
}

// GiveBack queues again, as if never taken, the notes of a call whose result did not reach the agent.
func (in *Inbox) GiveBack(agentID, call string) error {
	in.mu.Lock()
	defer in.mu.Unlock()
	lost := slices.DeleteFunc(in.heldBy(agentID), func(r record) bool { return r.Call != call })
	if len(lost) == 0 {
		return nil
	}
	return in.write(func(t *txn) error {
		for _, r := range lost {
			t.save(requeued(r, false))
		}
		return nil
	})
}

func (in *Inbox) queuedFor(agentID string, limit int) []record {
	var queued []record
	agents := in.agents()
	for _, r := range in.open {
		if len(queued) >= limit {
			break
		} else if mayTake(r.Note, agentID, agents) {
			queued = append(queued, r)
		}
	}
	return queued
}

func (in *Inbox) deliver(m *member, notes []record, wait wire.Wait) (wire.Deliveries, error) {
	if len(notes) > 0 {
		if err := in.write(func(t *txn) error {
			for i, r := range notes {
				r.Note.State, r.Note.Holder, r.Call, r.Round = wire.Working, new(m.Agent), wait.Call, wait.Round
				notes[i].Note = t.save(r)
			}
			// Notes already queued behind these in a thread follow them to this agent.
			for _, r := range in.open {
				sameThread := func(n record) bool { return n.Note.Thread == r.Note.Thread }
				same := func(n record) bool { return n.Note.ID == r.Note.ID }
				if r.Note.State == wire.Queued && !r.Note.Chosen && slices.ContainsFunc(notes, sameThread) && !slices.ContainsFunc(notes, same) {
					r.Note.For = m.Agent.ID
					t.save(r)
				}
			}
			return nil
		}); err != nil {
			return wire.Deliveries{}, err
		}
	}
	return in.deliveries(m.Agent.ID, notes, wait.Round)
}

func (in *Inbox) deliveries(agentID string, notes []record, round int) (wire.Deliveries, error) {
	result := wire.Deliveries{Standing: in.standing(agentID, round)}
	err := in.read(func(t *txn) {
		for _, r := range notes {
			delivery := wire.Delivery{Note: r.Note}
			for turn := range t.earlier(threadsBucket, threadPrefix(r.Note.Thread), r.Note.RequestID) {
				if delivery.Earlier = slices.Insert(delivery.Earlier, 0, turn); len(delivery.Earlier) == earlierTurns {
					break
				}
			}
			result.Notes = append(result.Notes, delivery)
		}
	})
	return result, err
}

// standing counts rounds up for as long as the agent is known, so that no two waits look alike and
// no new round is taken for the repeat of an old one.
func (in *Inbox) standing(agentID string, round int) wire.Standing {
	var standing wire.Standing
	for _, r := range in.heldBy(agentID) {
		round = max(round, r.Round)
		standing.Unanswered = append(standing.Unanswered, r.Note.RequestID)
	}
	if m := in.members[agentID]; m != nil {
		m.round = max(m.round, round)
		round = m.round
	}
	standing.Round, standing.Queued = round+1, len(in.queuedFor(agentID, len(in.open)))
	return standing
}
