package store

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"layoutdelta/bridge/wire"
)

func TestPruningGoesByAgeThenSizeAndSparesWhatIsHeld(t *testing.T) {
	s := Store{t.TempDir()}
	ids := []string{"new", "middle", "large", "old", "noted", "exported"}
	for days, id := range ids {
		recording := wire.Timeline{ID: id, Session: "s" + id}
		if err := s.Save(Head{Timeline: recording}, nil, nil); err != nil {
			t.Fatal(err)
		}
		if _, err := s.SaveKeyframe(recording, 0, make([]byte, 10_000)); err != nil {
			t.Fatal(err)
		}
		if id == "exported" {
			if _, err := s.Export(recording, "", ""); err != nil {
				t.Fatal(err)
			}
		}
		files, _ := filepath.Glob(filepath.Join(s.folder(recording), "*"))
		for _, file := range files {
			if err := os.Chtimes(file, time.Time{}, time.Now().AddDate(0, 0, -days)); err != nil {
				t.Fatal(err)
			}
		}
	}
	left := func() []string {
		return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { _, err := s.Load(id); return err != nil })
	}
	held := map[string]bool{"noted": true}
	if s.Prune(held, 60*time.Hour, 1<<20); !slices.Equal(left(), []string{"new", "middle", "large", "noted", "exported"}) {
		t.Errorf("by age: %v are left", left())
	}
	if s.Prune(held, 60*time.Hour, 25_000); !slices.Equal(left(), []string{"new", "middle", "noted", "exported"}) {
		t.Errorf("by size: %v are left", left())
	}
	if sessions, _ := os.ReadDir(s.Dir); len(sessions) != 4 {
		t.Errorf("%d sessions have folders", len(sessions))
	}
}

func TestARecordingOfAnotherFormatIsRefused(t *testing.T) {
	s := Store{t.TempDir()}
	if _, err := s.write(wire.Timeline{ID: "tl1", Session: "s"}, headFile, []byte(`{"format":2}`)); err != nil {
		t.Fatal(err)
	}
	if _, err := s.Load("tl1"); !wire.Is(err, wire.StorageFailed) {
		t.Errorf("got %v", err)
	}
}
