package inbox

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"layoutdelta/bridge/wire"
)

// TestNoNoteIsLostSharedOrRepeated plays random histories against a model of who holds what.
func TestNoNoteIsLostSharedOrRepeated(t *testing.T) {
	must(t, flag.Set("rapid.seed", "1"))
	must(t, flag.Set("rapid.checks", "40"))
	dir, runs := t.TempDir(), 0
	agents := []wire.Agent{ann, bob, other}
	rapid.Check(t, func(t *rapid.T) {
		runs++
		path := filepath.Join(dir, fmt.Sprint(runs), "inbox.db")
		must(t, os.Mkdir(filepath.Dir(path), 0o700))
		in := open(t, path, agents...)
		defer func() { _ = in.Close() }()
		sent := map[string]wire.Note{}
		holders, finished := map[string]string{}, map[string]bool{}
		someAgent := rapid.SampledFrom(agents)
		someNote := func(t *rapid.T) wire.Note {
			if len(sent) == 0 {
				return wire.Note{RequestID: "r1"}
			}
			return sent[rapid.SampledFrom(slices.Sorted(maps.Keys(sent))).Draw(t, "note")]
		}
		t.Repeat(map[string]func(*rapid.T){
			"send": func(t *rapid.T) {
				note := send(t, in, wire.Note{Project: someAgent.Draw(t, "project").Project})
				sent[note.RequestID] = note
			},
			"send again": func(t *rapid.T) {
				if note := someNote(t); note.ID != "" && send(t, in, note).RequestID != note.RequestID {
					t.Fatalf("%s was stored twice", note.RequestID)
				}
			},
			"take": func(t *rapid.T) {
				agent, want := someAgent.Draw(t, "agent"), ""
				for n := len(sent); n > 0; n-- {
					if id := fmt.Sprint("r", n); holders[id] == "" && !finished[id] && sent[id].Project == agent.Project {
						want = id
					}
				}
				if got := take(t, in, agent, 0); got != want {
					t.Fatalf("%s got %q, and the oldest for it is %q", agent.ID, got, want)
				}
				holders[want] = agent.ID
			},
			"finish": func(t *rapid.T) {
				agent, note := someAgent.Draw(t, "agent"), someNote(t)
				if holder := holders[note.RequestID]; holder != "" {
					_, err := answer(in, agent, note.RequestID, wire.Done)
					if (err == nil) != (holder == agent.ID) {
						t.Fatalf("%s answered a note of %s: %v", agent.ID, holder, err)
					}
					finished[note.RequestID] = finished[note.RequestID] || err == nil
				}
			},
			"withdraw": func(t *rapid.T) {
				id := someNote(t).RequestID
				if in.Change("profile", wire.NoteChange{RequestID: id, Action: wire.Withdraw}) == nil {
					finished[id] = true
				}
			},
			"agent restarts": func(t *rapid.T) {
				agent := someAgent.Draw(t, "agent")
				in.Leave(agent.ID)
				must(t, in.Join(agent))
				maps.DeleteFunc(holders, func(id, holder string) bool { return holder == agent.ID && !finished[id] })
			},
			"hub restarts": func(t *rapid.T) {
				must(t, in.Close())
				in = open(t, path, agents...)
			},
			"": func(t *rapid.T) {
				for id := range sent {
					note, err := in.Note(id)
					must(t, err)
					if note.State.Open() == finished[id] || (note.State == wire.Working) != (holders[id] != "" && !finished[id]) {
						t.Fatalf("%s is %s; holder %q, finished %v", id, note.State, holders[id], finished[id])
					}
				}
			},
		})
	})
}
