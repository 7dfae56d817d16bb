package setup

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"layoutdelta/bridge/files"
	"layoutdelta/bridge/setup/clients"
)

// Done is all that setup has put outside the home, so that it can be checked and undone.
type Done struct {
	// Hosts are manifests' paths, or on Windows registry keys.
	Hosts   []string               `json:"hosts,omitempty"`
	Clients []clients.Registration `json:"clients,omitempty"`
}

// Record is where Done is kept.
func Record(home string) files.Record[Done] {
	return files.Record[Done]{Path: filepath.Join(home, "setup.json"), Version: 1}
}

// AddHosts notes where the host was registered.
func (d *Done) AddHosts(places ...string) {
	d.Hosts = slices.Compact(slices.Sorted(slices.Values(append(d.Hosts, places...))))
}

// Lasting returns a path of the binary that will be there tomorrow. One that npx runs lies in a cache,
// so it is copied into the home.
func Lasting(home, binary string) (string, error) {
	if !slices.Contains(strings.Split(filepath.ToSlash(binary), "/"), "node_modules") {
		return binary, nil
	}
	program, err := os.ReadFile(binary)
	if err != nil {
		return "", err
	}
	path := filepath.Join(home, "bin", filepath.Base(binary))
	if err = files.Replace(path, program, 0o755); err != nil {
		// Windows lets a running program be renamed, though not replaced.
		_ = os.Remove(path + ".old")
		if os.Rename(path, path+".old") == nil {
			err = files.Replace(path, program, 0o755)
		}
	}
	return path, err
}

// Remove takes away what setup put into the home. Notes stay.
func Remove(home string) error {
	var err error
	for _, name := range []string{chromiumFolder, firefoxFolder, "host", "setup.json", "bin/layout-delta", "bin/layout-delta.exe", "bin/layout-delta.exe.old"} {
		err = errors.Join(err, os.RemoveAll(filepath.Join(home, name)))
	}
	// This fails, as it should, under a home such as ~/.local that has other programs in it.
	_ = os.Remove(filepath.Join(home, "bin"))
	return err
}
