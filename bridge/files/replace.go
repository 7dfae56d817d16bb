// Package files writes files so that no reader, and no crash, ever sees half of one.
package files

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"layoutdelta/bridge/wire"
)

// Replace writes a file in one step, unless it is already as wanted.
func Replace(path string, data []byte, mode fs.FileMode) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, data) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	next, err := os.CreateTemp(filepath.Dir(path), ".layout-delta")
	if err != nil {
		return err
	}
	defer os.Remove(next.Name())
	_, err = next.Write(data)
	if err = errors.Join(err, next.Close(), os.Chmod(next.Name(), mode)); err != nil {
		return err
	}
	return os.Rename(next.Name(), path)
}

// Record is a private JSON file of ours, which carries the version of its format.
type Record[T any] struct {
	Path    string
	Version int
}

type versioned[T any] struct {
	Version int `json:"version"`
	Content T   `json:"content"`
}

// Load returns the zero value if there is no file.
func (r Record[T]) Load() (T, error) {
	var stored versioned[T]
	data, err := os.ReadFile(r.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return stored.Content, nil
	} else if err == nil {
		err = json.Unmarshal(data, &stored)
	}
	if stored.Version > r.Version {
		err = wire.Fail(wire.RestartMe, "use the newer layout-delta", "%s has format %d, and this build reads %d", r.Path, stored.Version, r.Version)
	} else if err != nil {
		err = wire.Fail(wire.StorageFailed, "mend it or delete it", "%s cannot be read: %v", r.Path, err)
	}
	return stored.Content, err
}

// Save replaces the file.
func (r Record[T]) Save(content T) error {
	data, err := json.MarshalIndent(versioned[T]{r.Version, content}, "", "  ")
	if err != nil {
		return err
	}
	return Replace(r.Path, append(data, '\n'), 0o600)
}
