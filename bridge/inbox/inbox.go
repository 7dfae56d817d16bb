// Package inbox stores notes and their threads, and decides which agent holds which note.
package inbox

import (
	"bytes"
	"encoding/json"
	"slices"
	"sync"

	bolt "go.etcd.io/bbolt"

	"layoutdelta/bridge/wire"
)

// Watcher hears of changes once they are on disk. It is called with the inbox locked, so it must
// neither block nor call back.
type Watcher interface {
	NoteChanged(wire.Note)
	RosterChanged(wire.Roster)
}

// Inbox is safe for concurrent use. A change is on disk before any caller can see it.
type Inbox struct {
	db      *bolt.DB
	path    string
	watcher Watcher

	mu        sync.Mutex // guards the fields below, and orders writes
	open      []record   // oldest first
	members   map[string]*member
	changed   chan struct{} // closed and replaced whenever a waiting agent should look again
	announced wire.Roster
	closed    bool
}

// Open loads the inbox at path. Agents that the last hub knew keep their notes for a minute.
func Open(path string, watcher Watcher) (*Inbox, error) {
	if err := verify(path); err != nil {
		return nil, err
	}
	db, err := openDatabase(path, false)
	if err != nil {
		return nil, err
	}
	in := &Inbox{db: db, path: path, watcher: watcher, members: map[string]*member{}, changed: make(chan struct{})}
	if _, err = transact(path, db.Update, func(t *txn) error {
		if err := prepare(t); err != nil {
			return err
		}
		return in.load(t)
	}); err != nil {
		_ = db.Close()
		return nil, err
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	for _, m := range in.members {
		in.expect(m)
	}
	in.announced = in.roster()
	return in, nil
}

func (in *Inbox) load(t *txn) error {
	t.keep(t.bucket(agentsBucket).ForEach(func(id, data []byte) error {
		m := &member{}
		in.members[string(id)] = m
		return json.Unmarshal(data, m)
	}))
	return t.bucket(openBucket).ForEach(func(key, _ []byte) error {
		var r record
		t.get(notesBucket, key, &r)
		in.open = append(in.open, r)
		return nil
	})
}

// KeepHolders leaves every note with its holder: links that end from now on are the hub's doing.
func (in *Inbox) KeepHolders() {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.closed = true
	for _, m := range in.members {
		m.stopExpecting()
	}
}

// Close ends the inbox's use of its file.
func (in *Inbox) Close() error {
	in.KeepHolders()
	return in.db.Close()
}

func (in *Inbox) read(work func(*txn)) error {
	_, err := transact(in.path, in.db.View, func(t *txn) error { work(t); return nil })
	return err
}

// write commits work, then brings memory and the watcher up to date. The caller holds mu.
func (in *Inbox) write(work func(*txn) error) error {
	t, err := transact(in.path, in.db.Update, work)
	if err != nil {
		return err
	}
	for _, r := range t.changed {
		at, found := slices.BinarySearchFunc(in.open, r.key(), func(o record, key []byte) int { return bytes.Compare(o.key(), key) })
		switch {
		case found && r.Note.State.Open():
			in.open[at] = r
		case found:
			in.open = slices.Delete(in.open, at, at+1)
		case r.Note.State.Open():
			in.open = slices.Insert(in.open, at, r)
		}
		in.watcher.NoteChanged(r.Note)
	}
	in.announce()
	return nil
}

// announce wakes waiting agents and tells the watcher who is doing what. The caller holds mu.
func (in *Inbox) announce() {
	close(in.changed)
	in.changed = make(chan struct{})
	if roster := in.roster(); !slices.Equal(roster.Agents, in.announced.Agents) {
		in.announced = roster
		in.watcher.RosterChanged(roster)
	}
}

// Counts returns how many notes are queued and how many are in work.
func (in *Inbox) Counts() (queued, working int) {
	in.mu.Lock()
	defer in.mu.Unlock()
	for _, r := range in.open {
		if r.Note.State == wire.Queued {
			queued++
		}
	}
	return queued, len(in.open) - queued
}

func unknown(requestID string) error {
	return wire.Fail(wire.UnknownNote, "use the requestId from the note's first line", "there is no note %q", requestID)
}
