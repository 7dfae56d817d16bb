// Package artifacts keeps pictures as private files, outside any folder that a dev server serves.
package artifacts

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"layoutdelta/bridge/files"
	"layoutdelta/bridge/wire"
)

var extensions = map[string]string{"image/png": ".png", "image/jpeg": ".jpg", "image/gif": ".gif", "image/webp": ".webp"}

// Pictures is a folder of pictures.
type Pictures struct{ Dir string }

// Save stores a data URL under a name that only the same key gives again, and returns the path.
func (p Pictures) Save(key, dataURL string) (string, error) {
	_, encoded, _ := strings.Cut(dataURL, ";base64,")
	if size := base64.StdEncoding.DecodedLen(len(encoded)); size > wire.MaxPicture+2 {
		return "", wire.Fail(wire.TooLarge, "paste a smaller one", "a picture of %d bytes is over the limit of %d", size, wire.MaxPicture)
	}
	data, err := base64.StdEncoding.DecodeString(encoded)
	extension := extensions[http.DetectContentType(data)]
	if err != nil || extension == "" {
		return "", wire.Fail(wire.BadInput, "paste a PNG, JPEG, GIF or WebP picture", "the picture is in no format that agents read")
	}
	sum := sha256.Sum256([]byte(key))
	path := filepath.Join(p.Dir, hex.EncodeToString(sum[:6])+extension)
	// A note that is sent again must not cut short the picture that an agent has been given.
	if err := files.Replace(path, data, 0o600); err != nil {
		return "", wire.Fail(wire.StorageFailed, "free some disk space; the note is kept and sent again", "the picture could not be saved: %v", err)
	}
	return path, nil
}

// Remove deletes the pictures of a note.
func (p Pictures) Remove(note wire.Note) {
	for _, path := range append([]string{note.Picture}, note.Pasted...) {
		if filepath.Dir(path) == p.Dir {
			// A picture that the user deleted first is gone all the same.
			_ = os.Remove(path)
		}
	}
}
