// Package store keeps finished recordings as private files, a folder for each session and in it one for
// each recording.
package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"sync"

	"layoutdelta/bridge/wire"
)

// Format changes when a stored recording would be misread.
const Format = 1

const (
	headFile     = "timeline.json"
	bundleFile   = "bundle.json"
	exportedFile = "exported"
)

// Store is the folder of all recordings.
type Store struct{ Dir string }

// Head is a compiled recording and who may read it.
type Head struct {
	Format int `json:"format"`
	// Owner is an agent's id, or a browser profile's.
	Owner    string        `json:"owner"`
	Project  string        `json:"project,omitempty"`
	Timeline wire.Timeline `json:"timeline"`
}

// Bundle is a recording in full.
type Bundle struct {
	Format   int `json:"format"`
	Timeline struct {
		wire.Timeline
		RawEvents []wire.Sample `json:"rawEvents"`
	} `json:"timeline"`
	// Replay holds rrweb's events.
	Replay []json.RawMessage `json:"replay"`
}

var plainName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^a-zA-Z0-9_-]`) })

func (s Store) folder(t wire.Timeline) string {
	return filepath.Join(s.Dir, plainName().ReplaceAllString(t.Session, "_"), t.ID)
}

func failed(what string, err error) error {
	return wire.Fail(wire.StorageFailed, "free some disk space, and try again", "%s could not be saved: %v", what, err)
}

// write replaces a file in one step.
func (s Store) write(t wire.Timeline, name string, data []byte) (string, error) {
	path := filepath.Join(s.folder(t), name)
	err := os.MkdirAll(s.folder(t), 0o700)
	if err == nil {
		err = os.WriteFile(path+".part", data, 0o600)
	}
	if err == nil {
		err = os.Rename(path+".part", path)
	}
	if err != nil {
		return "", failed("the recording", err)
	}
	return path, nil
}

// Save writes a recording. It may be saved again as it grows.
func (s Store) Save(head Head, samples []wire.Sample, replay []json.RawMessage) error {
	head.Format = Format
	bundle := Bundle{Format: Format, Replay: append([]json.RawMessage{}, replay...)}
	bundle.Timeline.Timeline, bundle.Timeline.RawEvents = head.Timeline, samples
	for _, file := range []struct {
		name    string
		content any
	}{{bundleFile, bundle}, {headFile, head}} {
		data, err := json.Marshal(file.content)
		if err != nil {
			return err
		}
		if _, err = s.write(head.Timeline, file.name, data); err != nil {
			return err
		}
	}
	return nil
}

// SaveKeyframe stores a recording's nth picture, a JPEG, and returns its path.
func (s Store) SaveKeyframe(t wire.Timeline, n int, jpeg []byte) (string, error) {
	return s.write(t, fmt.Sprintf("keyframe-%d.jpg", n), jpeg)
}

// Unknown is the error for a recording that is not there, or is not the asker's.
func Unknown(id string) error {
	return wire.Fail(wire.BadInput, "use an id from timeline_start or from a note", "there is no timeline %q; old ones are pruned", id)
}

// Load reads a recording's head.
func (s Store) Load(id string) (head Head, err error) {
	if id == "" || plainName().MatchString(id) {
		return head, Unknown(id)
	}
	sessions, _ := os.ReadDir(s.Dir) // no folder is no recording
	for _, session := range sessions {
		path := filepath.Join(s.Dir, session.Name(), id, headFile)
		if _, err := os.Stat(path); err != nil {
			continue
		}
		if err := read(path, &head); err != nil {
			return head, err
		}
		if head.Format != Format {
			return head, wire.Fail(wire.StorageFailed, "record it again", "timeline %s has format %d, and this version reads %d", id, head.Format, Format)
		}
		return head, nil
	}
	return head, Unknown(id)
}

func read(path string, into any) error {
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		return wire.Fail(wire.StorageFailed, "record it again", "%s cannot be read: %v", path, err)
	}
	return nil
}

// Replay returns a saved recording's rrweb events as one JSON array.
func (s Store) Replay(t wire.Timeline) (string, error) {
	var bundle struct{ Replay json.RawMessage }
	err := read(filepath.Join(s.folder(t), bundleFile), &bundle)
	return string(bundle.Replay), err
}

// Export keeps a saved recording from ever being pruned, and returns its bundle's path. With a path,
// which must lie inside project, the bundle is copied there. Only an earlier bundle is overwritten.
func (s Store) Export(t wire.Timeline, project, path string) (string, error) {
	exported := filepath.Join(s.folder(t), bundleFile)
	if path != "" {
		var err error
		if exported, err = copyInto(project, path, exported); err != nil {
			return "", err
		}
	}
	_, err := s.write(t, exportedFile, nil)
	return exported, err
}

func copyInto(project, path, bundle string) (string, error) {
	if project == "" {
		return "", wire.Fail(wire.NotAllowed, "leave path out", "this agent has no project to put the bundle in")
	}
	if inside, err := filepath.Rel(project, path); filepath.IsAbs(path) && err == nil {
		path = inside
	}
	if !filepath.IsLocal(path) {
		return "", wire.Fail(wire.NotAllowed, "give a path inside the project, or none", "%q is outside the project", path)
	}
	root, err := os.OpenRoot(project)
	if err != nil {
		return "", failed("the bundle", err)
	}
	defer root.Close()
	data, err := os.ReadFile(bundle)
	if err != nil {
		return "", failed("the bundle", err)
	}
	if old, err := root.Open(path); err == nil {
		const opening = `{"format":1,"timeline":`
		start := make([]byte, len(opening))
		_, _ = io.ReadFull(old, start) // a folder or a short file is no bundle
		if err = old.Close(); err != nil || string(start) != opening {
			return "", wire.Fail(wire.BadInput, "give a new file's name", "%q exists, and is no bundle", path)
		}
	}
	if err = errors.Join(root.MkdirAll(filepath.Dir(path), 0o755), root.WriteFile(path, data, 0o600)); err != nil {
		return "", wire.Fail(wire.NotAllowed, "give a path inside the project, or none", "%q cannot be written: %v", path, err)
	}
	return filepath.Join(project, path), nil
}
