package inbox

import (
	"fmt"
	"path/filepath"

	"layoutdelta/bridge/files"
)

// block is how many request ids are set aside with one write.
const block = 1000

// numbers holds the highest request id that may have been given out. It is kept beside the inbox, so
// that one which takes a damaged inbox's place gives none of its ids to another note.
func (t *txn) numbers() files.Record[uint64] {
	return files.Record[uint64]{Path: filepath.Join(filepath.Dir(t.tx.DB().Path()), "numbers.json"), Version: 1}
}

// skipUsedIDs has an inbox that is new, or an old copy, number its notes after all earlier ones.
func (t *txn) skipUsedIDs() {
	highest, err := t.numbers().Load()
	t.keep(err)
	if notes := t.bucket(notesBucket); notes.Sequence()+block <= highest {
		t.keep(notes.SetSequence(highest))
	}
}

func (t *txn) nextID() string {
	sequence, err := t.bucket(notesBucket).NextSequence()
	t.keep(err)
	if sequence%block == 1 {
		t.keep(t.numbers().Save(sequence + block - 1))
	}
	return fmt.Sprint("r", sequence)
}
