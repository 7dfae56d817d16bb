package setup

import (
	"os"
	"path/filepath"
	"testing"

	"layoutdelta/bridge/files"
)

func put(t *testing.T, path string) string {
	t.Helper()
	if err := files.Replace(path, []byte("x"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestAnUpgradeLeavesNoScriptOfTheBuildBefore(t *testing.T) {
	home := t.TempDir()
	old := put(t, filepath.Join(home, "extension", "chunks", "card-older.js"))
	err := Refresh(home)
	if chunks, _ := os.ReadDir(filepath.Dir(old)); err != nil || exists(old) || len(chunks) == 0 {
		t.Fatalf("got %v, %v", chunks, err)
	}
}

func TestRemovingLeavesOtherProgramsInTheHome(t *testing.T) {
	home := t.TempDir()
	ours, theirs := put(t, filepath.Join(home, "bin", "layout-delta")), put(t, filepath.Join(home, "bin", "other"))
	if err := Remove(home); err != nil || exists(ours) || !exists(theirs) {
		t.Fatalf("%v; ours is there: %v, and the other: %v", err, exists(ours), exists(theirs))
	}
}
