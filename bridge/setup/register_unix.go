//go:build unix

package setup

import "os"

func (h Host) registerAt(dir string, firefox bool) (string, error) {
	return h.writeManifest(dir, firefox)
}

func manifestAt(place string) (string, error) { return place, nil }

// Unregister undoes the registration at a place that Register returned.
func Unregister(place string) error { return os.RemoveAll(place) }
