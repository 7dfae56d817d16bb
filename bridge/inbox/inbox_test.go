package inbox

import (
	"bytes"
	"context"
	"crypto/rand"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"layoutdelta/bridge/wire"
)

type deaf struct{}

func (deaf) NoteChanged(wire.Note)     {}
func (deaf) RosterChanged(wire.Roster) {}

type failer interface {
	Helper()
	Fatal(...any)
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t failer, path string, agents ...wire.Agent) *Inbox {
	in, err := Open(path, deaf{})
	must(t, err)
	in.db.NoSync = true
	for _, agent := range agents {
		must(t, in.Join(agent))
	}
	return in
}

func fresh(t *testing.T, agents ...wire.Agent) *Inbox {
	in := open(t, filepath.Join(t.TempDir(), "inbox.db"), agents...)
	t.Cleanup(func() { _ = in.Close() })
	return in
}

func send(t failer, in *Inbox, note wire.Note) wire.Note {
	t.Helper()
	note.Profile = "profile"
	if note.ID == "" {
		note.ID = rand.Text()
	}
	if note.Thread == "" {
		note.Thread = note.ID
	}
	stored, err := in.Send(note, "http://localhost:5173/")
	must(t, err)
	return stored
}

// take returns the id of the note that an agent gets at once; "" if none.
func take(t failer, in *Inbox, agent wire.Agent, round int) string {
	t.Helper()
	result, err := in.Take(context.Background(), agent.ID, wire.Wait{Call: rand.Text(), Round: round})
	must(t, err)
	if len(result.Notes) == 0 {
		return ""
	}
	return result.Notes[0].Note.RequestID
}

func answer(in *Inbox, agent wire.Agent, requestID string, status wire.State) (wire.Note, error) {
	note, _, err := in.Reply(agent, wire.Answer{RequestID: requestID, Reply: wire.Reply{ID: rand.Text(), Text: "ok", Status: status}})
	return note, err
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

var (
	ann   = wire.Agent{ID: "ann", Project: "/shop"}
	bob   = wire.Agent{ID: "bob", Project: "/shop"}
	other = wire.Agent{ID: "other", Project: "/blog"}
	shop  = wire.Note{Project: "/shop"}
)

func TestARepeatedRoundGetsTheNoteAgainUntilItIsAnswered(t *testing.T) {
	in := fresh(t, ann)
	send(t, in, shop)
	equal(t, "first", take(t, in, ann, 4), "r1")
	equal(t, "same round", take(t, in, ann, 4), "r1")
	equal(t, "next round", take(t, in, ann, 5), "")
	equal(t, "no round", take(t, in, ann, 0), "")
	_, err := answer(in, ann, "r1", wire.Working)
	must(t, err)
	equal(t, "same round after a reply", take(t, in, ann, 4), "")
}

func TestACancelledWaitTakesNothing(t *testing.T) {
	in := fresh(t, ann, bob)
	send(t, in, shop)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := in.Take(ctx, ann.ID, wire.Wait{Call: "early"}); err == nil {
		t.Fatal("a cancelled wait answered")
	}
	_, err := in.Take(t.Context(), ann.ID, wire.Wait{Call: "late"})
	must(t, err)
	must(t, in.GiveBack(ann.ID, "late"))
	equal(t, "given back", take(t, in, bob, 0), "r1")
	note, _ := in.Note("r1")
	equal(t, "marked half done", note.Requeued, false)
}

func TestAFollowUpGoesToTheThreadsAgentWhileItIsThere(t *testing.T) {
	in := fresh(t, ann, bob)
	threaded := wire.Note{Project: "/shop", Thread: "price"}
	send(t, in, threaded)
	send(t, in, threaded)
	equal(t, "first", take(t, in, bob, 0), "r1")
	send(t, in, threaded)
	equal(t, "for the other agent", take(t, in, ann, 0), "")
	equal(t, "second", take(t, in, bob, 0), "r2")
	in.Leave(bob.ID)
	equal(t, "once it has gone", take(t, in, ann, 0), "r1")
}

func TestAHolderKeepsItsNoteForAMinuteAfterARestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "inbox.db")
		in := open(t, path, ann, bob, other)
		send(t, in, shop)
		send(t, in, shop)
		take(t, in, ann, 0)
		take(t, in, bob, 0)
		must(t, in.Close())

		in = open(t, path, bob)
		defer in.Close()
		send(t, in, wire.Note{}) // bob only seems to be the one agent there is
		time.Sleep(grace - time.Second)
		equal(t, "within the minute", take(t, in, bob, 0), "")
		time.Sleep(2 * time.Second)
		equal(t, "after it", take(t, in, bob, 0), "r1")
		equal(t, "then", take(t, in, bob, 0), "r3")
	})
}

func TestAShellAgentKeepsItsNoteUntilTheUserSendsItAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shell := wire.Agent{ID: "shell", Project: "/shop", Shell: true}
		in := fresh(t, shell, ann)
		send(t, in, shop)
		take(t, in, shell, 0)
		in.Leave(shell.ID)
		time.Sleep(15 * time.Minute)
		equal(t, "while it is held", take(t, in, ann, 0), "")
		must(t, in.Change("profile", wire.NoteChange{RequestID: "r1", Action: wire.SendAgain}))
		equal(t, "sent again", take(t, in, ann, 0), "r1")
		_, err := answer(in, shell, "r1", wire.Done)
		equal(t, "the old holder is refused", wire.Is(err, wire.NotYourNote), true)
	})
}

func TestAnAgentIsNotToldToStopOnANoteThatCameBackToIt(t *testing.T) {
	for next, want := range map[wire.Agent]int{ann: 0, bob: 1} {
		in := fresh(t, ann, bob)
		send(t, in, shop)
		take(t, in, ann, 0)
		must(t, in.Change("profile", wire.NoteChange{RequestID: "r1", Action: wire.SendAgain}))
		equal(t, "sent again", take(t, in, next, 0), "r1")
		equal(t, "the first holder's news, once "+next.ID+" has it", len(in.News(ann.ID)), want)
	}
}

func TestAPagesProjectIsLiveEvidenceThenAChoiceThenATarget(t *testing.T) {
	targeting := wire.Agent{ID: "target", Project: "/target", TargetURL: "http://localhost:5173/app"}
	in := fresh(t, ann, other, targeting)
	equal(t, "by target", send(t, in, wire.Note{}).Project, "/target")
	equal(t, "chosen", send(t, in, wire.Note{For: other.ID}).Project, "/blog")
	equal(t, "remembered", send(t, in, wire.Note{}).Project, "/blog")
	equal(t, "served", send(t, in, shop).Project, "/shop")
	route, err := in.RouteOf("r4")
	must(t, err)
	equal(t, "recipients", strings.Join(route.Recipients, ","), "ann")
}

func TestAClearedNoteIsNotStoredAgain(t *testing.T) {
	in := fresh(t, ann)
	note := send(t, in, shop)
	_, err := answer(in, ann, note.RequestID, wire.Done)
	must(t, err)
	_, err = in.Clear("profile")
	must(t, err)
	send(t, in, note)
	equal(t, "delivered", take(t, in, ann, 0), "")
}

func TestListingGoesPageByPage(t *testing.T) {
	in := fresh(t, ann)
	for i := range pageSize + 5 {
		if note := send(t, in, shop); i > 0 {
			must(t, in.Change("profile", wire.NoteChange{RequestID: note.RequestID, Action: wire.Withdraw}))
		}
	}
	list := func(query wire.ListQuery) wire.Listing {
		listing, err := in.List("profile", query)
		must(t, err)
		return listing
	}
	first, open := list(wire.ListQuery{}), list(wire.ListQuery{Open: true})
	send(t, in, shop)
	rest := list(wire.ListQuery{Before: first.Notes[pageSize-1].RequestID})
	got := []any{first.Notes[0].RequestID, first.More, len(rest.Notes), rest.Notes[0].RequestID, rest.More, len(open.Notes), open.Notes[0].RequestID}
	if want := []any{"r205", true, 5, "r5", false, 1, "r1"}; !slices.Equal(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func TestADamagedOrLaterFileIsRefusedAndLeftAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "inbox.db")
	in := open(t, path, ann)
	for range 50 {
		send(t, in, shop)
	}
	must(t, in.write(func(t *txn) error { t.put(metaBucket, []byte("version"), formatVersion+1); return nil }))
	must(t, in.Close())
	later, err := os.ReadFile(path)
	must(t, err)
	scribbled := slices.Concat(later[:8192], bytes.Repeat([]byte{0xAB}, len(later)-8192))
	for name, test := range map[string]struct {
		content []byte
		code    wire.Code
	}{
		"later":     {later, wire.RestartMe},
		"not ours":  {bytes.Repeat([]byte("text "), 9000), wire.StorageFailed},
		"cut short": {later[:12288], wire.StorageFailed},
		"scribbled": {scribbled, wire.StorageFailed},
	} {
		path := filepath.Join(t.TempDir(), "inbox.db")
		must(t, os.WriteFile(path, test.content, 0o600))
		_, err := Open(path, deaf{})
		left, _ := os.ReadFile(path)
		if !wire.Is(err, test.code) || !strings.Contains(err.Error(), path) || !bytes.Equal(left, test.content) {
			t.Errorf("%s: got %v; the file is unchanged: %v", name, err, bytes.Equal(left, test.content))
		}
	}
}
