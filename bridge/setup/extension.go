// Package setup puts the extension on disk and tells browsers where the native host is.
package setup

import (
	"bytes"
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"layoutdelta/bridge/wire"
)

// ExtensionID follows from the key in the extension's manifest.
const ExtensionID = "lofkeclmbeponclbgoecmcpojekjcfkh"

// built holds the extension, once `make build` has put it there.
//
//go:embed all:built
var built embed.FS

// Unpack writes the extension under home, and returns its folder. A browser may have it loaded, so
// only files that differ are written, and none is ever half there.
func Unpack(home string) (string, error) {
	files, err := fs.Sub(built, "built/chrome-mv3")
	if err != nil {
		return "", err
	}
	if _, err := fs.Stat(files, "manifest.json"); err != nil {
		return "", wire.Fail(wire.Internal, "build it with `make build`", "this binary holds no extension")
	}
	dir := filepath.Join(home, "extension")
	return dir, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		return writeFile(filepath.Join(dir, name), data, 0o644)
	})
}

// writeFile replaces a file in one step, unless it is already as wanted.
func writeFile(path string, data []byte, mode fs.FileMode) error {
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
