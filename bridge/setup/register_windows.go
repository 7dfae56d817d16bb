package setup

import (
	"errors"
	"path/filepath"

	"golang.org/x/sys/windows/registry"
)

func (h Host) registerAt(keyPath string, firefox bool) (string, error) {
	dir := filepath.Join(h.Home, "host")
	if firefox {
		dir = filepath.Join(dir, "firefox")
	}
	manifest, err := h.writeManifest(dir, firefox)
	if err != nil {
		return "", err
	}
	key, _, err := registry.CreateKey(registry.CURRENT_USER, keyPath, registry.SET_VALUE)
	if err != nil {
		return "", err
	}
	return keyPath, errors.Join(key.SetStringValue("", manifest), key.Close())
}

func manifestAt(keyPath string) (string, error) {
	key, err := registry.OpenKey(registry.CURRENT_USER, keyPath, registry.QUERY_VALUE)
	if err != nil {
		return "", err
	}
	defer key.Close()
	path, _, err := key.GetStringValue("")
	return path, err
}

// Unregister undoes the registration at a place that Register returned.
func Unregister(keyPath string) error {
	if err := registry.DeleteKey(registry.CURRENT_USER, keyPath); !errors.Is(err, registry.ErrNotExist) {
		return err
	}
	return nil
}
