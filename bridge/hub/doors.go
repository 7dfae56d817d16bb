package hub

import (
	"cmp"
	"context"
	"crypto/rand"
	"net/http"
	"time"

	"layoutdelta/bridge/wire"
	"layoutdelta/bridge/wire/link"
)

// provingTime is how long a link on the port may stay without having proved itself.
const provingTime = 10 * time.Second

// visitor is what is known of a peer that came by the TCP port, where any local program can knock.
type visitor struct {
	socket    *link.Socket
	challenge string
	proved    bool
}

func (h *Hub) routeDoors() {
	handle(h, wire.ChangeAccess, h.changeAccess)
	handle(h, wire.Challenge, func(_ context.Context, from *peer, _ wire.None) (wire.Text, error) {
		return wire.Text{Text: from.visit().challenge}, nil
	})
	handle(h, wire.Prove, func(_ context.Context, from *peer, claim wire.Credentials) (wire.Text, error) {
		proof, err := h.doors.Verify(from.visit().challenge, claim)
		if err == nil {
			from.mu.Lock()
			defer from.mu.Unlock()
			from.visitor.proved = true
			from.visitor.socket.Trust()
		}
		return wire.Text{Text: proof}, err
	})
	h.forVisitors[wire.SyncTabs.Name] = true
}

func (p *peer) visit() visitor {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.visitor
}

// permits holds a visitor to proving itself, and then to what a browser does.
func (h *Hub) permits(from *peer, method string) bool {
	proving := method == wire.Challenge.Name || method == wire.Prove.Name
	if v := from.visit(); v.challenge != "" {
		return proving || (v.proved && h.forVisitors[method])
	}
	return !proving
}

func (h *Hub) changeAccess(_ context.Context, _ *peer, change wire.AccessChange) (wire.Access, error) {
	port := cmp.Or(change.Port, h.doors.State().Port)
	if change.Pair || change.TokenDigest != "" {
		var err error
		if port, err = h.web.listen(port); err != nil {
			return wire.Access{}, err
		}
	}
	code, err := h.doors.Change(change, port)
	if change.Unpair {
		for _, p := range h.everyone() {
			if p.visit().challenge != "" {
				p.conn.Close()
			}
		}
	}
	state := h.doors.State()
	state.Code = code
	return state, err
}

func (h *Hub) serveMCP(w http.ResponseWriter, r *http.Request) {
	switch {
	case h.doors.State().TokenStore == "":
		http.Error(w, "MCP over HTTP is off; `layout-delta setup --http` turns it on", http.StatusNotFound)
	case !h.doors.Admits(r.Header.Get("Authorization")):
		w.Header().Set("WWW-Authenticate", "Bearer")
		http.Error(w, "send the token from `layout-delta token` as Authorization: Bearer", http.StatusUnauthorized)
	default:
		h.MCP.ServeHTTP(w, r)
	}
}

func (h *Hub) acceptVisitor(w http.ResponseWriter, r *http.Request) {
	if h.doors.State().Port == 0 {
		http.Error(w, "no browser is paired; `layout-delta pair` shows a code", http.StatusNotFound)
		return
	}
	socket, err := link.AcceptStranger(w, r)
	if err != nil {
		return
	}
	p := &peer{visitor: visitor{socket: socket, challenge: rand.Text()}}
	defer time.AfterFunc(provingTime, func() {
		if !p.visit().proved {
			_ = socket.Close()
		}
	}).Stop()
	h.serve(p, socket)
}
