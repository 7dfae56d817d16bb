package hub

import (
	"context"
	"os"
	"time"

	"layoutdelta/bridge/browser"
	"layoutdelta/bridge/wire"
)

const (
	// returnTime is how long a browser's native host needs to find a hub that has just started.
	returnTime = 400 * time.Millisecond
	windowTime = 20 * time.Second
)

func (h *Hub) routeControl() {
	started := time.Now()
	handle(h, wire.HubStatus, func(_ context.Context, from *peer, _ wire.None) (wire.Status, error) { return h.status(from), nil })
	handle(h, wire.StopHub, func(context.Context, *peer, wire.None) (wire.None, error) {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.replaced = false
		h.leave()
		return wire.None{}, nil
	})
	handle(h, wire.OpenWindow, func(ctx context.Context, _ *peer, query wire.WindowQuery) (wire.Window, error) {
		return h.openWindow(ctx, query, started.Add(returnTime))
	})
}

func (h *Hub) status(asker *peer) wire.Status {
	status := wire.Status{Build: h.Build, PID: os.Getpid(), Browsers: len(h.browsers()), Agents: h.inbox.Roster().Agents}
	status.Demo, status.Warning = h.web.state()
	status.Queued, status.Working = h.inbox.Counts()
	if asker != nil {
		if agent, _ := asker.who(); agent.ID != "" {
			for _, s := range h.sessions.Reachable(agent) {
				status.Sessions = append(status.Sessions, s.Info())
			}
		}
	}
	return status
}

// openWindow shows an address in a connected browser, else in one that it starts.
func (h *Hub) openWindow(ctx context.Context, query wire.WindowQuery, browsersBack time.Time) (window wire.Window, err error) {
	if window.URL = query.URL; window.URL == "" {
		port, err := h.web.listen(query.Port)
		if err != nil {
			return window, err
		}
		window.URL = demoAddress(port)
	}
	if query.NoBrowser {
		window.Showing = wire.NotWanted
		return window, nil
	}
	h.opening.Lock()
	defer h.opening.Unlock()
	// MCP clients strip the display from a server's environment, so the last one heard of stands in.
	if browser.HasDisplay(query.Desktop.Env) {
		h.display = query.Desktop.Env
	}
	query.Desktop.Env, window.Showing = h.display, wire.InTab
	connected, _ := h.awaitBrowser(ctx, browsersBack, nil)
	if connected == nil {
		if !browser.HasDisplay(h.display) {
			window.Showing = wire.NoDisplay
			return window, nil
		}
		if connected, err = h.startBrowser(ctx, query.Desktop, window.URL); err != nil {
			return window, err
		}
		window.Showing = wire.InNewWindow
	}
	ctx, cancel := context.WithTimeout(ctx, windowTime)
	defer cancel()
	opened, err := wire.OpenTab.Call(ctx, connected.conn, wire.Address{URL: window.URL})
	window.Enabled = opened.Enabled
	return window, err
}

func (h *Hub) startBrowser(ctx context.Context, desktop wire.Desktop, url string) (*peer, error) {
	own, err := h.PrepareWindow()
	if err != nil {
		return nil, err
	}
	own.Desktop = desktop
	ended, err := own.Open(firstPage(url))
	if err != nil {
		return nil, err
	}
	connected, err := h.awaitBrowser(ctx, time.Now().Add(windowTime), ended)
	if err != nil {
		return nil, wire.Fail(wire.NoBrowser, "check the display, or set LD_BROWSER to another browser", "%s ended at once: %v", desktop.Browser, err)
	} else if connected == nil {
		return nil, wire.Fail(wire.NoBrowser, "run `layout-delta setup`, and load the extension as it says", "%s started, but the extension did not connect", desktop.Browser)
	}
	return connected, nil
}

// awaitBrowser returns the connected browser that the user was in last; nil if none is there by the deadline.
func (h *Hub) awaitBrowser(ctx context.Context, deadline time.Time, failed <-chan error) (*peer, error) {
	for {
		var latest *peer
		for _, p := range h.browsers() {
			if latest == nil || p.activeAt() > latest.activeAt() {
				latest = p
			}
		}
		if latest != nil || time.Now().After(deadline) || ctx.Err() != nil {
			return latest, nil
		}
		select {
		case err := <-failed:
			if err != nil {
				return nil, err
			}
		case <-time.After(20 * time.Millisecond):
		}
	}
}

func (p *peer) activeAt() (latest int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, tab := range p.tabs {
		latest = max(latest, tab.Tab.ActiveAt)
	}
	return latest
}
