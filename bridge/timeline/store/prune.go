package store

import (
	"os"
	"path/filepath"
	"slices"
	"time"
)

// What is kept of the recordings that nobody holds on to.
const (
	MaxAge  = 7 * 24 * time.Hour
	MaxSize = 500 << 20
)

type stored struct {
	dir     string
	size    int64
	changed time.Time
}

// Prune removes recordings older than maxAge, then the oldest until the rest fit maxSize. Exported
// ones, and those whose ids are in held, stay and do not count. What cannot be removed is left.
func (s Store) Prune(held map[string]bool, maxAge time.Duration, maxSize int64) {
	var all []stored
	sessions, _ := os.ReadDir(s.Dir)
	for _, session := range sessions {
		recordings, _ := os.ReadDir(filepath.Join(s.Dir, session.Name()))
		for _, recording := range recordings {
			if one, exported := measure(filepath.Join(s.Dir, session.Name(), recording.Name())); !exported && !held[recording.Name()] {
				all = append(all, one)
			}
		}
	}
	slices.SortFunc(all, func(a, b stored) int { return b.changed.Compare(a.changed) })
	var total int64
	for _, one := range all {
		if total += one.size; total > maxSize || time.Since(one.changed) > maxAge {
			_ = os.RemoveAll(one.dir)
			_ = os.Remove(filepath.Dir(one.dir)) // fails while the session has others
		}
	}
}

func measure(dir string) (one stored, exported bool) {
	one.dir = dir
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if info, err := file.Info(); err == nil {
			one.size += info.Size()
			if info.ModTime().After(one.changed) {
				one.changed = info.ModTime()
			}
		}
		exported = exported || file.Name() == exportedFile
	}
	return one, exported
}
