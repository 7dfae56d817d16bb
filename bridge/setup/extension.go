// Package setup puts the extension on disk and tells browsers where the native host is.
package setup

import (
	"bytes"
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"layoutdelta/bridge/files"
	"layoutdelta/bridge/wire"
)

// How browsers know the extension. Chromium's id follows from the key in the extension's manifest.
const (
	ExtensionOrigin = "chrome-extension://lofkeclmbeponclbgoecmcpojekjcfkh/"
	AddOnID         = "layout-delta@layoutdelta.invalid"
)

const (
	builtRoot      = "built/chrome-mv3"
	chromiumFolder = "extension"
	firefoxFolder  = "extension-firefox"
)

// built holds the extension, once `make build` has put it there. Its Firefox form differs only in
// the manifest.
//
//go:embed all:built
var built embed.FS

// manifests gives the manifest that goes into each folder. It names its build, so no other build's equals it.
var manifests = map[string]string{chromiumFolder: builtRoot + "/manifest.json", firefoxFolder: "built/manifest-firefox.json"}

// Unpack writes the extension under home, and returns its folder.
func Unpack(home string) (string, error) { return unpack(home, chromiumFolder) }

// UnpackFirefox writes the add-on under home, and returns its folder.
func UnpackFirefox(home string) (string, error) { return unpack(home, firefoxFolder) }

// Refresh brings whatever has been unpacked up to this build. A loaded extension then reloads itself.
func Refresh(home string) (err error) {
	for folder, manifest := range manifests {
		ours, _ := built.ReadFile(manifest)
		theirs, _ := os.ReadFile(filepath.Join(home, folder, "manifest.json"))
		if _, missing := os.Stat(filepath.Join(home, folder)); missing == nil && !bytes.Equal(theirs, ours) {
			_, failure := unpack(home, folder)
			err = errors.Join(err, failure)
		}
	}
	return err
}

// Script returns one of the extension's built scripts, for pages that are reached without the extension.
func Script(name string) ([]byte, error) { return built.ReadFile(builtRoot + "/" + name) }

// unpack writes the manifest last, since a loaded extension takes a new one as its cue to reload.
func unpack(home, folder string) (string, error) {
	dir := filepath.Join(home, folder)
	manifest, err := built.ReadFile(manifests[folder])
	if err != nil {
		return "", wire.Fail(wire.Internal, "build it with `make build`", "this binary holds no extension")
	}
	if err := fs.WalkDir(built, builtRoot, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || entry.Name() == "manifest.json" {
			return err
		}
		data, err := built.ReadFile(path)
		if err != nil {
			return err
		}
		return files.Replace(filepath.Join(dir, path[len(builtRoot):]), data, 0o644)
	}); err != nil {
		return "", err
	}
	if err := files.Replace(filepath.Join(dir, "manifest.json"), manifest, 0o644); err != nil {
		return "", err
	}
	dropEarlierBuilds(dir)
	return dir, nil
}

// dropEarlierBuilds deletes the files that are named after their content, and that this build lacks.
func dropEarlierBuilds(dir string) {
	for _, folder := range []string{"assets", "chunks"} {
		entries, _ := os.ReadDir(filepath.Join(dir, folder))
		for _, entry := range entries {
			if _, err := fs.Stat(built, builtRoot+"/"+folder+"/"+entry.Name()); err != nil {
				_ = os.Remove(filepath.Join(dir, folder, entry.Name())) // one that stays does no harm
			}
		}
	}
}
