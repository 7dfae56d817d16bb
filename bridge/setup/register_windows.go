package setup

import (
	"errors"
	"path/filepath"

	"golang.org/x/sys/windows/registry"
)

func (h Host) registerAt(keyPath string) error {
	manifest, err := h.writeManifest(filepath.Join(h.Home, "host"))
	if err != nil {
		return err
	}
	key, _, err := registry.CreateKey(registry.CURRENT_USER, keyPath, registry.SET_VALUE)
	if err != nil {
		return err
	}
	return errors.Join(key.SetStringValue("", manifest), key.Close())
}
