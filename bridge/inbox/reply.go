package inbox

import (
	"slices"
	"time"

	"layoutdelta/bridge/wire"
)

// Reply adds an agent's answer to a note, once however often its ID is sent. A reply to no note
// that is known becomes a loose note of its own.
func (in *Inbox) Reply(agent wire.Agent, answer wire.Answer) (note wire.Note, standing wire.Standing, err error) {
	reply := answer.Reply
	if err := checkText("reply", reply.Text); err != nil {
		return note, standing, err
	}
	if reply.ID == "" || !slices.Contains([]wire.State{wire.Done, wire.Failed, wire.Working}, reply.Status) {
		return note, standing, wire.Fail(wire.BadInput, "", "a reply needs an id, and a status of done, error or working")
	}
	reply.Agent, reply.At = agent.Name, time.Now().UnixMilli()
	in.mu.Lock()
	defer in.mu.Unlock()
	err = in.write(func(t *txn) error {
		t.get(idsBucket, []byte(reply.ID), &answer.RequestID)
		r, found := t.record(answer.RequestID)
		note = r.Note
		switch {
		case !found:
			note = t.add(wire.Note{ID: reply.ID, Thread: reply.ID, Project: agent.Project, State: wire.Done, Holder: &agent, Replies: []wire.Reply{reply}})
			return nil
		case slices.ContainsFunc(note.Replies, func(old wire.Reply) bool { return old.ID == reply.ID }):
			return nil
		case mayTake(note, agent.ID, in.agents()):
			note.Holder = &agent
		case note.Holder == nil || (note.Holder.ID != agent.ID && (agent.Kin == "" || note.Holder.Kin != agent.Kin)):
			return wire.Fail(wire.NotYourNote, "leave it, and call wait_for_message", "%s is not with this agent (it is %s)", note.RequestID, note.State)
		}
		if finishes := note.State.Open() && !reply.Status.Open(); !finishes && len(note.Replies) >= wire.MaxReplies {
			return wire.Fail(wire.TooLarge, "finish the note if it is open, and call wait_for_message", "%s has %d replies, which is the limit", note.RequestID, wire.MaxReplies)
		}
		// Only the latest try is watched.
		if at := note.Awaited(); at >= 0 && reply.Status == wire.Done {
			note.Replies[at].Outcome = nil
		}
		if note.State.Open() {
			note.State = reply.Status
		}
		note.Replies = append(note.Replies, reply)
		// A reply proves that the note arrived, so no repeated round delivers it again.
		note = t.save(record{Note: note})
		return nil
	})
	return note, in.standing(agent.ID, 0), err
}

// SetOutcome records what was measured after a reply. A late one is also news for the note's holder.
func (in *Inbox) SetOutcome(requestID, replyID string, outcome wire.Outcome, late bool) error {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.write(func(t *txn) error {
		r, _ := t.record(requestID)
		at := slices.IndexFunc(r.Note.Replies, func(reply wire.Reply) bool { return reply.ID == replyID })
		if at < 0 {
			return unknown(requestID)
		}
		if outcome.Verdict == wire.StillToCome && at != r.Note.Awaited() {
			return nil
		}
		r.Note.Replies[at].Outcome = &outcome
		t.save(r)
		if late {
			in.tell(t, r.Note.Holder.ID, wire.News{RequestID: requestID, Outcome: &outcome})
		}
		return nil
	})
}

// Awaited lists the notes whose outcomes are still to come.
func (in *Inbox) Awaited() (notes []wire.Note, err error) {
	err = in.read(func(t *txn) { notes = slices.Collect(t.earlier(awaitedBucket, nil, "")) })
	return notes, err
}

// KeepBaseline stores the page as it was before any work on a note, and drops that of a note so
// long finished that no agent will try again.
func (in *Inbox) KeepBaseline(requestID string, survey wire.Survey) error {
	const kept = 50
	_, err := transact(in.path, in.db.Update, func(t *txn) error {
		t.put(baselinesBucket, noteKey(requestID), survey)
		var old [][]byte
		cursor, finished := t.bucket(baselinesBucket).Cursor(), 0
		for key, _ := cursor.Last(); key != nil; key, _ = cursor.Prev() {
			if t.bucket(openBucket).Get(key) == nil {
				if finished++; finished > kept {
					old = append(old, slices.Clone(key))
				}
			}
		}
		for _, key := range old {
			t.remove(baselinesBucket, key)
		}
		return nil
	})
	return err
}

// Baseline returns what KeepBaseline stored.
func (in *Inbox) Baseline(requestID string) (survey wire.Survey, found bool, err error) {
	err = in.read(func(t *txn) { found = t.get(baselinesBucket, noteKey(requestID), &survey) })
	return survey, found, err
}
