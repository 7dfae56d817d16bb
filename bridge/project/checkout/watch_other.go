//go:build !linux

package checkout

import "io/fs"

// watch knows nothing here, so every file's date is asked for.
type watch struct{}

func newWatch() *watch { return nil }

func (*watch) catchUp() {}

func (*watch) calmOf(string) calm { return 0 }

func isWatchable(fs.FileInfo) bool { return false }
