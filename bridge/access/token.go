package access

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/zalando/go-keyring"

	"layoutdelta/bridge/files"
	"layoutdelta/bridge/wire"
)

const (
	service = "layout-delta"
	// keyringTime is how long a keyring may take. One that is locked or stalled never answers.
	keyringTime = 3 * time.Second
)

// Tokens keeps the bearer token of one home. The hub knows only its digest, since the keyring is
// often out of a hub's reach.
type Tokens struct{ Home string }

func (t Tokens) path() string { return filepath.Join(t.Home, "token") }

func inTime[T any](ask func() (T, error)) (T, error) {
	type answer struct {
		value T
		err   error
	}
	answered := make(chan answer, 1)
	go func() {
		value, err := ask()
		answered <- answer{value, err}
	}()
	select {
	case a := <-answered:
		return a.value, a.err
	case <-time.After(keyringTime):
		var none T
		return none, errors.New("it did not answer")
	}
}

// Create makes a token, and keeps it in the keyring, else in a file that only the user can read.
func (t Tokens) Create() (token string, store wire.TokenStore, err error) {
	token = rand.Text() + rand.Text()
	if _, err := inTime(func() (any, error) { return nil, keyring.Set(service, t.Home, token) }); err == nil {
		return token, wire.InKeyring, nil
	}
	return token, wire.InFile, files.Replace(t.path(), []byte(token), 0o600)
}

// Read gets the token from the store that holds it.
func (t Tokens) Read(store wire.TokenStore) (string, error) {
	token, err := inTime(func() (string, error) {
		if store == wire.InKeyring {
			return keyring.Get(service, t.Home)
		}
		data, err := os.ReadFile(t.path())
		return string(data), err
	})
	if err != nil {
		return "", wire.Fail(wire.NotAllowed, "run this in your desktop session, or make a new token with `layout-delta setup --http --new-token`",
			"the token is in the %s, which cannot be read: %v", store, err)
	}
	return token, nil
}

// Delete removes the token from the store that holds it.
func (t Tokens) Delete(store wire.TokenStore) error {
	_, err := inTime(func() (any, error) {
		if store == wire.InKeyring {
			return nil, keyring.Delete(service, t.Home)
		}
		return nil, os.Remove(t.path())
	})
	if errors.Is(err, keyring.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
