package inbox

import (
	"encoding/json"
	"os"

	bolt "go.etcd.io/bbolt"
)

// verify reads a whole file before anything is written to it, so that no note is shown as sent from
// a file that will have to be moved aside. It maps the file by itself, and so leaves none of it in memory.
func verify(path string) error {
	if info, _ := os.Stat(path); info == nil || info.Size() == 0 {
		return nil
	}
	db, err := openDatabase(path, true)
	if err != nil {
		return err
	}
	defer db.Close()
	_, err = transact(path, db.View, func(t *txn) error {
		return t.tx.ForEach(func(name []byte, bucket *bolt.Bucket) error {
			return bucket.ForEach(func(_, value []byte) error {
				if !json.Valid(value) {
					return damaged(path, "one of its "+string(name)+" cannot be read")
				}
				return nil
			})
		})
	})
	return err
}
