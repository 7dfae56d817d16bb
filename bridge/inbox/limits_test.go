package inbox

import (
	"encoding/json"
	"strings"
	"testing"

	"layoutdelta/bridge/wire"
)

func TestAPageOfTheLargestNotesFitsInAMessage(t *testing.T) {
	in := fresh(t)
	for range 8 {
		send(t, in, wire.Note{Pick: wire.Pick{Page: wire.Page{Title: strings.Repeat("x", maxFacts)}}})
	}
	listing, err := in.List("profile", wire.ListQuery{Open: true})
	must(t, err)
	data, err := json.Marshal(listing)
	must(t, err)
	equal(t, "more to come", listing.More, true)
	equal(t, "within a page and a note", len(data) < pageBytes+2*maxFacts, true)
}

func TestANoteWithTooManyRepliesCanStillBeFinished(t *testing.T) {
	in := fresh(t, ann)
	send(t, in, shop)
	id := take(t, in, ann, 1)
	for range wire.MaxReplies {
		_, err := answer(in, ann, id, wire.Working)
		must(t, err)
	}
	_, err := answer(in, ann, id, wire.Working)
	equal(t, "more progress is refused", wire.Is(err, wire.TooLarge), true)
	note, err := answer(in, ann, id, wire.Done)
	must(t, err)
	equal(t, "state", note.State, wire.Done)
	_, err = answer(in, ann, id, wire.Done)
	equal(t, "another try is refused", wire.Is(err, wire.TooLarge), true)
}
