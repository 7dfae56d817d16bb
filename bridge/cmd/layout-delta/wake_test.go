package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/gofrs/flock"
)

func TestOnlyTheFilesOfConversationsLongOverArePruned(t *testing.T) {
	dir, now := t.TempDir(), time.Now()
	for name, days := range map[string]time.Duration{
		"hub.lock": 30, "wake-over": 8, "wake-over.lock": 8, "wake-silent.lock": 8,
		"wake-recent": 30, "wake-recent.lock": 6, "wake-waiting.lock": 30,
	} {
		path, at := filepath.Join(dir, name), now.Add(-days*24*time.Hour)
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			t.Fatal(err)
		}
		if err := os.Chtimes(path, at, at); err != nil {
			t.Fatal(err)
		}
	}
	waiting := flock.New(filepath.Join(dir, "wake-waiting.lock"))
	if err := waiting.Lock(); err != nil {
		t.Fatal(err)
	}
	defer waiting.Close()

	pruneWakes(dir, now)
	var left []string
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		left = append(left, entry.Name())
	}
	if want := []string{"hub.lock", "wake-recent", "wake-recent.lock", "wake-waiting.lock"}; !slices.Equal(left, want) {
		t.Errorf("left %v, want %v", left, want)
	}
}
