package inbox

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io/fs"
	"iter"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"time"

	bolt "go.etcd.io/bbolt"

	"layoutdelta/bridge/wire"
)

// formatVersion changes, with a migration, when an existing file would be misread.
const formatVersion = 1

// The buckets. A note's key is its sequence number, big-endian, so keys run oldest first.
const (
	metaBucket      = "meta"
	notesBucket     = "notes"     // key → record
	openBucket      = "open"      // key → true, while the note is open
	awaitedBucket   = "awaited"   // key → true, while the outcome of the note's last reply is to come
	idsBucket       = "ids"       // a note's own id → its request id; outlives the note
	threadsBucket   = "threads"   // thread, 0, key → true
	baselinesBucket = "baselines" // key → the page as it was when the note was taken
	agentsBucket    = "agents"    // agent's id → member
	choicesBucket   = "choices"   // origin → the project that the user chose for it
)

// record is a note as it is stored. Call and Round name the call that delivered it.
type record struct {
	Note  wire.Note `json:"note"`
	Call  string    `json:"call,omitempty"`
	Round int       `json:"round,omitempty"`
}

func (r record) key() []byte { return noteKey(r.Note.RequestID) }

// noteKey returns nil for anything that is not a request id.
func noteKey(requestID string) []byte {
	number, isID := strings.CutPrefix(requestID, "r")
	sequence, err := strconv.ParseUint(number, 10, 64)
	if !isID || err != nil {
		return nil
	}
	return binary.BigEndian.AppendUint64(nil, sequence)
}

func threadPrefix(thread string) []byte { return append([]byte(thread), 0) }

// txn reads and writes JSON values. It keeps its first failure, and that undoes the whole transaction.
type txn struct {
	tx      *bolt.Tx
	err     error
	changed []record
}

func (t *txn) keep(err error) {
	if t.err == nil {
		t.err = err
	}
}

func (t *txn) bucket(name string) *bolt.Bucket { return t.tx.Bucket([]byte(name)) }

func (t *txn) get(bucket string, key []byte, into any) bool {
	data := t.bucket(bucket).Get(key)
	if data != nil {
		t.keep(json.Unmarshal(data, into))
	}
	return data != nil
}

func (t *txn) put(bucket string, key []byte, value any) {
	data, err := json.Marshal(value)
	t.keep(err)
	t.keep(t.bucket(bucket).Put(key, data))
}

func (t *txn) remove(bucket string, key []byte) { t.keep(t.bucket(bucket).Delete(key)) }

func (t *txn) record(requestID string) (r record, found bool) {
	found = t.get(notesBucket, noteKey(requestID), &r)
	return r, found
}

// add numbers a new note and stores it.
func (t *txn) add(note wire.Note) wire.Note {
	note.RequestID, note.SentAt = t.nextID(), time.Now().UnixMilli()
	t.put(idsBucket, []byte(note.ID), note.RequestID)
	t.put(threadsBucket, append(threadPrefix(note.Thread), noteKey(note.RequestID)...), true)
	return t.save(record{Note: note})
}

func (t *txn) save(r record) wire.Note {
	r.Note.ChangedAt = max(time.Now().UnixMilli(), r.Note.ChangedAt+1)
	t.put(notesBucket, r.key(), r)
	t.flag(openBucket, r.key(), r.Note.State.Open())
	t.flag(awaitedBucket, r.key(), r.Note.Awaited() >= 0)
	t.changed = append(t.changed, r)
	return r.Note
}

func (t *txn) flag(bucket string, key []byte, set bool) {
	if set {
		t.put(bucket, key, true)
	} else {
		t.remove(bucket, key)
	}
}

// earlier yields, newest first, the notes in a bucket whose keys are prefix and a note's key. With a
// request id, it starts at the note before that one.
func (t *txn) earlier(bucket string, prefix []byte, requestID string) iter.Seq[wire.Note] {
	end := noteKey(requestID)
	if end == nil {
		end = []byte{0xff}
	}
	return func(yield func(wire.Note) bool) {
		cursor := t.bucket(bucket).Cursor()
		key, _ := cursor.Seek(slices.Concat(prefix, end))
		if key == nil {
			key, _ = cursor.Last()
		} else {
			key, _ = cursor.Prev()
		}
		for ; key != nil && bytes.HasPrefix(key, prefix); key, _ = cursor.Prev() {
			var r record
			if t.get(notesBucket, key[len(prefix):], &r) && !yield(r.Note) {
				return
			}
		}
	}
}

// transact runs work inside run, which is the database's View or Update. bbolt panics on a damaged
// page, or faults on a file that has been cut short; both become errors here.
func transact(path string, run func(func(*bolt.Tx) error) error, work func(*txn) error) (t *txn, err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer survive(path, &err)
	t = &txn{}
	err = run(func(tx *bolt.Tx) error {
		t.tx = tx
		t.keep(work(t))
		return t.err
	})
	if _, unreadable := errors.AsType[*json.SyntaxError](err); unreadable {
		err = damaged(path, err)
	} else if wire.Is(err, wire.Internal) {
		err = wire.Fail(wire.StorageFailed, "free some disk space, then try again", "%s could not be used: %v", path, err)
	}
	return t, err
}

func survive(path string, err *error) {
	if cause := recover(); cause != nil {
		*err = damaged(path, cause)
	}
}

func damaged(path string, cause any) error {
	return wire.Fail(wire.StorageFailed, "move it aside to start an empty inbox", "%s is damaged, and was left as it is: %v", path, cause)
}

func openDatabase(path string, readOnly bool) (db *bolt.DB, err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer survive(path, &err)
	db, err = bolt.Open(path, 0o600, &bolt.Options{Timeout: time.Second, ReadOnly: readOnly})
	if _, fromSystem := errors.AsType[*fs.PathError](err); fromSystem {
		return nil, wire.Fail(wire.StorageFailed, "check the disk, and who owns the file", "%v", err)
	} else if err != nil {
		return nil, damaged(path, err)
	}
	return db, nil
}

// prepare makes the buckets of a new file, and refuses one from a later release.
func prepare(t *txn) error {
	for _, name := range []string{metaBucket, notesBucket, openBucket, awaitedBucket, idsBucket, threadsBucket, baselinesBucket, agentsBucket, choicesBucket} {
		if _, err := t.tx.CreateBucketIfNotExists([]byte(name)); err != nil {
			return err
		}
	}
	version := formatVersion
	if t.get(metaBucket, []byte("version"), &version); version > formatVersion {
		return wire.Fail(wire.RestartMe, "use the newer layout-delta", "%s has format %d, and this build reads %d", t.tx.DB().Path(), version, formatVersion)
	}
	t.put(metaBucket, []byte("version"), version)
	t.skipUsedIDs()
	return nil
}
