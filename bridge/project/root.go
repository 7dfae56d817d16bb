// Package project works out which checkout a page or an agent belongs to.
package project

import (
	"os"
	"path/filepath"
)

// Root returns the git checkout around dir, else dir itself and plain. A worktree is a checkout of
// its own. The home folder and the top of a disk are no project, and give "".
func Root(dir string) (root string, plain bool) {
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil || !filepath.IsAbs(dir) {
		return "", false
	}
	home, _ := os.UserHomeDir()
	home, _ = filepath.EvalSymlinks(home)
	tooWide := func(folder string) bool { return folder == home || folder == filepath.Dir(folder) }
	if tooWide(dir) {
		return "", false
	}
	for folder := dir; !tooWide(folder); folder = filepath.Dir(folder) {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return folder, false
		}
	}
	return dir, true
}

// Holds reports whether path is root or lies inside it.
func Holds(root, path string) bool {
	inside, err := filepath.Rel(root, path)
	return err == nil && root != "" && filepath.IsLocal(inside)
}
