package hub

import (
	"context"
	"encoding/json"
	"net/http"
	"sync"

	"layoutdelta/bridge/browser"
	"layoutdelta/bridge/wire"
	"layoutdelta/bridge/wire/link"
)

// backlog is how many notifications a browser may fall behind before it must connect and sync anew.
const backlog = 4096

// peer is one link: an agent's, a browser's, or a command's that has not said who it is.
type peer struct {
	conn   *link.Conn
	outbox chan func()

	introducing sync.Mutex // orders the peer's introductions and its departure
	gone        bool

	mu      sync.Mutex // guards the fields below
	agent   wire.Agent
	profile string
	visitor visitor
	tabs    map[int]*browser.Tab
}

func (p *peer) who() (agent wire.Agent, profile string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.agent, p.profile
}

// post sends a notification without waiting for the peer.
func post[P any](p *peer, method wire.Method[P, wire.None], params P) {
	select {
	case p.outbox <- func() { link.Notify(p.conn, method, params) }:
	default:
		go p.conn.Close()
	}
}

type route func(ctx context.Context, from *peer, params json.RawMessage) (any, error)

func handle[P, R any](h *Hub, method wire.Method[P, R], answer func(context.Context, *peer, P) (R, error)) {
	h.routes[method.Name] = func(ctx context.Context, from *peer, raw json.RawMessage) (any, error) {
		var params P
		if err := json.Unmarshal(raw, &params); err != nil {
			return nil, wire.Fail(wire.BadInput, "", "the arguments of %s are malformed: %v", method.Name, err)
		}
		return answer(ctx, from, params)
	}
}

// forAgents routes a method that only an agent may call.
func forAgents[P, R any](h *Hub, method wire.Method[P, R], answer func(context.Context, wire.Agent, P) (R, error)) {
	handle(h, method, func(ctx context.Context, from *peer, params P) (result R, err error) {
		agent, _ := from.who()
		if agent.ID == "" {
			return result, wire.Fail(wire.NotAllowed, "", "%s is for agents, after %s", method.Name, wire.AgentHello.Name)
		}
		return withDevices(ctx, h, agent, func(ctx context.Context) (R, error) { return answer(ctx, agent, params) })
	})
}

// forBrowsers routes a method that only a browser may call. answer gets the browser's profile.
func forBrowsers[P, R any](h *Hub, method wire.Method[P, R], answer func(context.Context, string, P) (R, error)) {
	h.forVisitors[method.Name] = true
	handle(h, method, func(ctx context.Context, from *peer, params P) (result R, err error) {
		_, profile := from.who()
		if profile == "" {
			return result, wire.Fail(wire.NotAllowed, "", "%s is for browsers, after %s", method.Name, wire.SyncTabs.Name)
		}
		return answer(ctx, profile, params)
	})
}

func (h *Hub) accept(w http.ResponseWriter, r *http.Request) {
	socket, err := link.Accept(w, r, h.admit)
	if err != nil {
		return
	}
	h.serve(&peer{}, socket)
}

// serve answers a peer until its link ends.
func (h *Hub) serve(p *peer, socket *link.Socket) {
	p.outbox = make(chan func(), backlog)
	connected := make(chan struct{})
	p.conn = link.NewConn(socket, func(ctx context.Context, _ *link.Conn, method string, params json.RawMessage) (any, error) {
		<-connected
		return h.answer(ctx, p, method, params)
	})
	h.mu.Lock()
	h.peers[p] = true
	h.review()
	h.mu.Unlock()
	close(connected)
	defer h.drop(p)
	for {
		select {
		case send := <-p.outbox:
			send()
		case <-p.conn.Done():
			return
		}
	}
}

func (h *Hub) answer(ctx context.Context, from *peer, method string, params json.RawMessage) (any, error) {
	answer := h.routes[method]
	if answer == nil {
		return nil, wire.Fail(wire.BadInput, "", "the hub has no method %q", method)
	}
	if !h.permits(from, method) {
		return nil, wire.Fail(wire.NotAllowed, "", "%s is not open to this link", method)
	}
	// A wait moves to the next hub by itself.
	if method != wire.WaitForNote.Name && method != wire.AwaitUnheard.Name {
		defer h.hold()()
	}
	result, err := answer(ctx, from, params)
	if err != nil && h.life.Err() != nil {
		// The failure is the hub's leaving. A link that ends tells the client to ask the next hub.
		<-ctx.Done()
	}
	return result, err
}

func (h *Hub) drop(p *peer) {
	p.introducing.Lock()
	defer p.introducing.Unlock()
	p.gone = true
	h.mu.Lock()
	delete(h.peers, p)
	h.review()
	h.mu.Unlock()
	h.showDevices(p, nil)
	for _, tab := range p.tabs {
		h.sessions.Remove(tab)
	}
	if agent, _ := p.who(); agent.ID != "" {
		h.inbox.Leave(agent.ID)
		if !agent.Shell {
			h.sessions.Forget(agent.ID)
			h.measures.forget(agent.ID)
			go h.timelines.Forget(agent.ID)
		}
	}
}
