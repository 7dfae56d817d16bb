package inbox

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"layoutdelta/bridge/wire"
)

// fill leaves the inbox's file no room to grow, and none inside, until the returned function is called.
func fill(t *testing.T, in *Inbox) (free func()) {
	in.db.MaxSize = 1
	// While a reader is open, no page that a write frees is used again.
	reader, err := in.db.Begin(false)
	must(t, err)
	for err == nil {
		err = in.db.Update(func(*bolt.Tx) error { return nil })
	}
	return func() {
		in.db.MaxSize = 0
		must(t, reader.Rollback())
	}
}

func TestAFullDiskNeitherInventsNewsNorLosesIt(t *testing.T) {
	in := fresh(t, ann)
	first, second := send(t, in, shop), send(t, in, shop)
	take(t, in, ann, 1)
	take(t, in, ann, 2)
	must(t, in.Change("profile", wire.NoteChange{RequestID: first.RequestID, Action: wire.Withdraw}))

	free := fill(t, in)
	withdraw := wire.NoteChange{RequestID: second.RequestID, Action: wire.Withdraw}
	refusal := in.Change("profile", withdraw)
	news := in.News(ann.ID)
	free()
	if !wire.Is(refusal, wire.StorageFailed) || len(news) != 1 || news[0].RequestID != first.RequestID {
		t.Fatalf("the refusal is %v, and the news %v", refusal, news)
	}
	must(t, in.Change("profile", withdraw))
	if news := in.News(ann.ID); len(news) != 1 || news[0].RequestID != second.RequestID {
		t.Fatalf("with room again, the news is %v", news)
	}
}

func TestDamageToAnyNoteIsFoundBeforeTheFileIsWritten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "inbox.db")
	in := open(t, path)
	for _, text := range []string{"still open", "long finished"} {
		note := send(t, in, wire.Note{Text: text})
		if text == "long finished" {
			must(t, in.Change("profile", wire.NoteChange{RequestID: note.RequestID, Action: wire.Withdraw}))
		}
	}
	must(t, in.Close())
	whole, err := os.ReadFile(path)
	must(t, err)
	for _, text := range []string{"still open", "long finished"} {
		content := bytes.ReplaceAll(whole, []byte(text), make([]byte, len(text)))
		path := filepath.Join(t.TempDir(), "inbox.db")
		must(t, os.WriteFile(path, content, 0o600))
		_, err := Open(path, deaf{})
		left, _ := os.ReadFile(path)
		if err == nil || !strings.Contains(err.Error(), "is damaged") || !bytes.Equal(left, content) {
			t.Errorf("%s: got %v; the file is unchanged: %v", text, err, bytes.Equal(left, content))
		}
	}
}

func TestAReplyMeantForAnInboxThatWasMovedAsideClosesNoNote(t *testing.T) {
	path := filepath.Join(t.TempDir(), "inbox.db")
	var stale []string
	for _, want := range []string{"r1", "r1001", "r2001"} {
		in := open(t, path, ann)
		equal(t, "the first id", send(t, in, shop).RequestID, want)
		for _, id := range stale {
			note, err := answer(in, ann, id, wire.Done)
			must(t, err)
			equal(t, "the stale reply is loose", note.Loose(), true)
		}
		equal(t, "delivered", take(t, in, ann, 1), want)
		stale = append(stale, want)
		must(t, in.Close())
		must(t, os.Rename(path, path+".damaged"))
	}
}

func TestOnlyTheLatestTryIsAwaitedAndARestartKeepsThat(t *testing.T) {
	path := filepath.Join(t.TempDir(), "inbox.db")
	in := open(t, path, ann)
	send(t, in, shop)
	id := take(t, in, ann, 1)
	for range 2 {
		note, err := answer(in, ann, id, wire.Done)
		must(t, err)
		for _, reply := range note.Replies {
			must(t, in.SetOutcome(id, reply.ID, wire.Outcome{Verdict: wire.StillToCome}, false))
		}
	}
	must(t, in.Close())
	in = open(t, path)
	defer in.Close()
	notes, err := in.Awaited()
	must(t, err)
	equal(t, "the first try's outcome", notes[0].Replies[0].Outcome, nil)
	equal(t, "the awaited reply", notes[0].Awaited(), 1)
	must(t, in.SetOutcome(id, notes[0].Replies[1].ID, wire.Outcome{Verdict: wire.Matched}, true))
	notes, err = in.Awaited()
	must(t, err)
	equal(t, "awaited", len(notes), 0)
}
