// Package access decides who may use the hub's TCP port: MCP clients with the token, and paired browsers.
package access

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"layoutdelta/bridge/files"
	"layoutdelta/bridge/wire"
)

// A code has 60 bits, so that a proof overheard by another program is of no use within its life.
const (
	codeLength = 12
	codeLife   = 5 * time.Minute
	codeTries  = 5
)

type stored struct {
	Port        int             `json:"port,omitempty"`
	TokenDigest string          `json:"tokenDigest,omitempty"`
	TokenStore  wire.TokenStore `json:"tokenStore,omitempty"`
	// Browsers maps each paired profile to its secret.
	Browsers map[string]string `json:"browsers,omitempty"`
}

// Doors is safe for concurrent use. Both are shut until the user opens them.
type Doors struct {
	file files.Record[stored]

	mu      sync.Mutex // guards the fields below
	state   stored
	code    string
	expires time.Time
	tries   int
}

// Load reads which doors are open.
func Load(home string) (d *Doors, err error) {
	d = &Doors{file: files.Record[stored]{Path: filepath.Join(home, "access.json"), Version: 1}}
	d.state, err = d.file.Load()
	return d, err
}

// Digest is what the hub keeps of a token.
func Digest(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

// State says what is open. The port is zero when nothing is, and then any port will do.
func (d *Doors) State() wire.Access {
	d.mu.Lock()
	defer d.mu.Unlock()
	state := wire.Access{TokenStore: d.state.TokenStore, Paired: len(d.state.Browsers)}
	if state.TokenStore != "" || state.Paired > 0 || d.codeIsLive() {
		state.Port = d.state.Port
	}
	return state
}

// Change opens or shuts a door on port, and returns a new pairing code if one was asked for.
func (d *Doors) Change(change wire.AccessChange, port int) (code string, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	next := d.state
	next.Port = port
	if change.TokenDigest != "" || change.NoHTTP {
		next.TokenDigest, next.TokenStore = change.TokenDigest, change.TokenStore
	}
	if change.Unpair {
		next.Browsers, d.code = nil, ""
	}
	if err := d.save(next); err != nil || !change.Pair {
		return "", err
	}
	d.code, d.expires, d.tries = rand.Text()[:codeLength], time.Now().Add(codeLife), codeTries
	return d.code, nil
}

func (d *Doors) save(next stored) error {
	err := d.file.Save(next)
	if err == nil {
		d.state = next
	}
	return err
}

// Admits reports whether an Authorization header carries the token.
func (d *Doors) Admits(authorization string) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	scheme, token, _ := strings.Cut(authorization, " ")
	return strings.EqualFold(scheme, "Bearer") && hmac.Equal([]byte(Digest(strings.TrimSpace(token))), []byte(d.state.TokenDigest))
}

func (d *Doors) codeIsLive() bool { return d.code != "" && d.tries > 0 && time.Now().Before(d.expires) }

func sign(key, purpose, challenge string, claim wire.Credentials) string {
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(purpose + " " + challenge + " " + claim.Nonce + " " + claim.Profile))
	return hex.EncodeToString(mac.Sum(nil))
}

// Verify checks a browser's answer to challenge, and returns the hub's own proof. Neither the code
// nor the secret that both sides derive from it ever travels.
func (d *Doors) Verify(challenge string, claim wire.Credentials) (string, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	key := d.state.Browsers[claim.Profile]
	if claim.First {
		if key = ""; d.codeIsLive() {
			key = d.code
			d.tries--
		}
	}
	if key == "" || !hmac.Equal([]byte(claim.Proof), []byte(sign(key, "browser", challenge, claim))) {
		return "", wire.Fail(wire.NotPaired, "run `layout-delta pair` for a new code", "the code is wrong or has expired, or the pairing was revoked")
	}
	if claim.First {
		next := d.state
		next.Browsers = map[string]string{}
		maps.Copy(next.Browsers, d.state.Browsers)
		next.Browsers[claim.Profile], d.code = sign(key, "secret", challenge, claim), ""
		if err := d.save(next); err != nil {
			return "", err
		}
	}
	return sign(key, "hub", challenge, claim), nil
}
