//go:build unix

package setup

func (h Host) registerAt(dir string) error {
	_, err := h.writeManifest(dir)
	return err
}
