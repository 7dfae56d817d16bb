package inbox

import (
	"cmp"
	"encoding/json"
	"strings"
	"unicode/utf8"

	"layoutdelta/bridge/wire"
)

const (
	// A page of notes ends at either size, so that it fits in a message.
	pageSize  = 200
	pageBytes = 4 << 20
	// maxFacts bounds what a page can put into a note, in bytes.
	maxFacts = 1 << 20
)

func checkText(what, text string) error {
	if length := utf8.RuneCountInString(text); length > wire.MaxText {
		return wire.Fail(wire.TooLarge, "shorten it", "the %s has %d characters, and the limit is %d", what, length, wire.MaxText)
	}
	return nil
}

// Check says what is wrong with a note, before any work is spent on it.
func Check(s wire.Submission) error {
	const maxID = 64
	facts, _ := json.Marshal(s.Pick)
	switch {
	case s.ID == "" || s.Thread == "" || len(s.ID) > maxID || len(s.Thread) > maxID:
		return wire.Fail(wire.BadInput, "", "a note needs an id and a thread, of %d bytes at most", maxID)
	case len(s.Pick.Targets) == 0:
		return wire.Fail(wire.BadInput, "select an element first", "the note has no element")
	case len(s.Pick.Targets) > wire.MaxTargets || len(facts) > maxFacts:
		return wire.Fail(wire.TooLarge, "select fewer", "the note has %d elements in %d bytes, and the limits are %d and %d", len(s.Pick.Targets), len(facts), wire.MaxTargets, maxFacts)
	case len(s.Pasted) > wire.MaxPictures:
		return wire.Fail(wire.TooLarge, "remove some", "the note has %d pictures, and the limit is %d", len(s.Pasted), wire.MaxPictures)
	}
	return checkText("note", s.Text)
}

// Send queues a note from a page, once however often its ID is sent. The note's Project is what
// the page itself showed, and For is whom the user chose. An empty page has no origin to go by.
func (in *Inbox) Send(note wire.Note, page string) (stored wire.Note, err error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	err = in.write(func(t *txn) error {
		if t.get(idsBucket, []byte(note.ID), &note.RequestID) {
			r, found := t.record(note.RequestID)
			if stored = r.Note; !found { // finished, and cleared from the history since
				stored, stored.State = note, wire.Cancelled
			}
			return nil
		}
		chose := in.members[note.For] != nil
		note = in.address(t, note, page)
		if chose {
			remember(t, note, page)
		}
		note.State = wire.Queued
		stored = t.add(note)
		return nil
	})
	return stored, err
}

// Change does what the user asked to one of a profile's notes.
func (in *Inbox) Change(profile string, change wire.NoteChange) error {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.write(func(t *txn) error {
		r, found := t.record(change.RequestID)
		if !found || r.Note.Profile != profile {
			return unknown(change.RequestID)
		}
		takesBack := change.Action == wire.Withdraw || change.Action == wire.SendAgain
		if !r.Note.State.Open() || (r.Note.State == wire.Working && !takesBack) {
			return wire.Fail(wire.NoteTaken, "send a follow-up instead", "%s is no longer queued", change.RequestID)
		}
		holder := r.Note.Holder
		switch change.Action {
		case wire.Withdraw:
			r.Note.State = wire.Cancelled
		case wire.SendAgain:
			r = requeued(r, holder != nil)
			r.Note.For, r.Note.Chosen = "", false
		case wire.Reword:
			if err := checkText("note", change.Text); err != nil {
				return err
			}
			r.Note.Text = strings.TrimSpace(change.Text)
		case wire.Direct:
			chosen := in.members[change.Agent]
			if chosen == nil {
				return wire.Fail(wire.BadInput, "choose another", "that agent is no longer connected")
			}
			r.Note.For, r.Note.Chosen, r.Note.Project = change.Agent, true, cmp.Or(chosen.Agent.Project, r.Note.Project)
			remember(t, r.Note, r.Note.Pick.Page.URL)
		default:
			return wire.Fail(wire.BadInput, "", "%q is not something that can be done to a note", change.Action)
		}
		t.save(r)
		if holder != nil {
			in.tell(t, holder.ID, wire.News{RequestID: r.Note.RequestID})
		}
		return nil
	})
}

// Release queues all of a profile's held notes at once.
func (in *Inbox) Release(profile string) error {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.write(func(t *txn) error {
		for _, r := range in.open {
			if r.Note.Held && r.Note.Profile == profile {
				r.Note.Held = false
				t.save(r)
			}
		}
		return nil
	})
}

func shownTo(profile string, note wire.Note) bool { return note.Profile == profile || note.Loose() }

// List returns one page of a profile's notes, newest first.
func (in *Inbox) List(profile string, query wire.ListQuery) (listing wire.Listing, err error) {
	bucket, size := notesBucket, 0
	if query.Open {
		bucket = openBucket
	}
	err = in.read(func(t *txn) {
		for note := range t.earlier(bucket, nil, query.Before) {
			if !shownTo(profile, note) {
				continue
			}
			if listing.More = len(listing.Notes) == pageSize || size > pageBytes; listing.More {
				return
			}
			listing.Notes = append(listing.Notes, note)
			size += len(t.bucket(notesBucket).Get(noteKey(note.RequestID)))
		}
	})
	return listing, err
}

// Clear deletes a profile's finished notes, and returns them so that their pictures can go too.
func (in *Inbox) Clear(profile string) (cleared []wire.Note, err error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	err = in.write(func(t *txn) error {
		for note := range t.earlier(notesBucket, nil, "") {
			if !note.State.Open() && shownTo(profile, note) {
				cleared = append(cleared, wire.Note{RequestID: note.RequestID, Thread: note.Thread, Picture: note.Picture, Pasted: note.Pasted})
			}
		}
		for _, note := range cleared {
			key := noteKey(note.RequestID)
			t.remove(notesBucket, key)
			t.remove(baselinesBucket, key)
			t.remove(awaitedBucket, key)
			t.remove(threadsBucket, append(threadPrefix(note.Thread), key...))
		}
		return nil
	})
	return cleared, err
}

// Note returns a note in any state.
func (in *Inbox) Note(requestID string) (wire.Note, error) {
	var r record
	var found bool
	if err := in.read(func(t *txn) { r, found = t.record(requestID) }); err != nil || found {
		return r.Note, err
	}
	return r.Note, unknown(requestID)
}
