package access

import (
	"testing"
	"testing/synctest"
	"time"

	"layoutdelta/bridge/wire"
)

func prove(d *Doors, key string, first bool) (secret string, err error) {
	given := wire.Credentials{Profile: "p", Nonce: "n", First: first}
	given.Proof = sign(key, "browser", "c", given)
	_, err = d.Verify("c", given)
	return sign(key, "secret", "c", given), err
}

func TestACodeWorksOnceAndOnlyWhileItIsFresh(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		home := t.TempDir()
		d, _ := Load(home)
		refused := func(what, key string, first bool) {
			t.Helper()
			if _, err := prove(d, key, first); !wire.Is(err, wire.NotPaired) {
				t.Fatalf("%s: got %v", what, err)
			}
		}
		newCode := func() string {
			code, _ := d.Change(wire.AccessChange{Pair: true}, 5175)
			return code
		}
		refused("no code", "", true)
		refused("no pairing", "", false)

		code := newCode()
		time.Sleep(codeLife)
		refused("expired", code, true)

		code = newCode()
		for range codeTries {
			refused("guessed", "AAAAAAAAAAAA", true)
		}
		refused("after too many guesses", code, true)

		code = newCode()
		secret, err := prove(d, code, true)
		refused("used", code, true)
		d, _ = Load(home)
		if _, again := prove(d, secret, false); err != nil || again != nil || d.State().Port != 5175 {
			t.Fatalf("pairing: %v; after a restart: %v, %+v", err, again, d.State())
		}
		_, _ = d.Change(wire.AccessChange{Unpair: true}, 5175)
		refused("revoked", secret, false)
	})
}
