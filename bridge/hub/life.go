package hub

import (
	"maps"
	"slices"
	"time"

	"layoutdelta/bridge/wire"
	"layoutdelta/bridge/wire/link"
)

// restTime is how long after its last work the hub gives the memory that it used back.
const restTime = 2 * time.Second

// admit lets a client in, and gives way to one of a newer build once nothing is running.
func (h *Hub) admit(build wire.Build) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if build.NewerThan(h.Build) {
		h.replaced = true
		h.review()
	}
	switch {
	case build.Protocol < h.Build.Protocol:
		return wire.Fail(wire.RestartMe, "restart me: restart this MCP server or browser, so that it runs the new layout-delta",
			"this is layout-delta %s, and the hub is %s", build.Version, h.Build.Version)
	case h.life.Err() != nil || build.Protocol > h.Build.Protocol:
		return wire.Fail(wire.HubStopped, "try again in a moment", "the hub is leaving")
	}
	return nil
}

// review decides whether the hub should leave, now or after being idle. The caller holds mu.
func (h *Hub) review() {
	if h.idle != nil {
		h.idle.Stop()
		h.idle = nil
	}
	if h.busy == 0 {
		h.rest.Reset(restTime)
	}
	switch {
	case h.busy > 0:
	case h.replaced:
		h.leave()
	case len(h.peers) == 0 && h.Idle > 0:
		h.idle = time.AfterFunc(h.Idle, func() {
			// Those who come by the port cannot start a hub.
			if h.doors.State().Port == 0 {
				h.leave()
			}
		})
	}
}

// hold keeps the hub from being replaced or idling out until the returned function is called.
func (h *Hub) hold() (release func()) {
	count := func(n int) {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.busy += n
		h.review()
	}
	count(1)
	return func() { count(-1) }
}

func (h *Hub) everyone() []*peer {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Keys(h.peers))
}

// sayFarewell lets each client hang up, since one that is cut off in mid-write never reads it.
func (h *Hub) sayFarewell() {
	const patience = time.Second
	h.inbox.KeepHolders()
	h.mu.Lock()
	farewell := wire.Farewell{Replaced: h.replaced, Build: h.Build}
	h.mu.Unlock()
	peers, late := h.everyone(), time.After(patience)
	for _, p := range peers {
		link.Notify(p.conn, wire.Leaving, farewell)
	}
	for _, p := range peers {
		select {
		case <-p.conn.Done():
		case <-late:
			return
		}
	}
}

// part ends every link that is left.
func (h *Hub) part() {
	for _, p := range h.everyone() {
		p.conn.Close()
	}
}
