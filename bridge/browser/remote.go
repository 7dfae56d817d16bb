package browser

import (
	"cmp"
	"context"
	"crypto/rand"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"layoutdelta/bridge/browser/cdp"
	"layoutdelta/bridge/wire"
)

// remote is a browser that is reached over CDP. It belongs to its owner's project.
type remote struct {
	fleet    *Fleet
	conn     *cdp.Conn
	kind     wire.SessionKind
	owner    wire.Agent
	endpoint string
	// viewport is what a launched browser's pages are given.
	viewport object
	files    files
	gone     chan struct{}

	mu       sync.Mutex // guards the fields below; never held while calling a Target
	targets  map[string]*Target
	attached map[string]*Target // by the id of a CDP session on the page or on one of its frames
	// dismissed holds the pages whose sessions an agent has closed.
	dismissed map[string]bool
	made      int
	// wanted is until when the browser stays with no agent connected.
	wanted time.Time
}

type targetInfo struct{ TargetID, Type, Subtype, URL, Title, OpenerID string }

type targetEvent struct {
	TargetInfo          targetInfo
	TargetID, SessionID string
}

// isWeb leaves out extensions' pages, the browser's own, and files.
func isWeb(address string) bool {
	address = strings.TrimPrefix(address, "blob:")
	return strings.HasPrefix(address, "http://") || strings.HasPrefix(address, "https://") ||
		strings.HasPrefix(address, "about:blank") || address == "about:srcdoc" || address == ""
}

// join adds a browser to the fleet. Once its stream has ended, its sessions go and cleanUp runs.
func (f *Fleet) join(r *remote, stream cdp.Stream, cleanUp func()) {
	r.fleet, r.conn, r.gone = f, cdp.NewConn(stream), make(chan struct{})
	r.targets, r.attached, r.dismissed = map[string]*Target{}, map[string]*Target{}, map[string]bool{}
	r.admit(r.owner)
	f.mu.Lock()
	f.remotes[r] = true
	f.mu.Unlock()
	f.closing.Go(func() {
		r.conn.Listen(r.hear)
		for _, t := range r.pages() {
			r.drop(t)
		}
		f.mu.Lock()
		delete(f.remotes, r)
		f.mu.Unlock()
		cleanUp()
		close(r.gone)
	})
}

func (r *remote) browser() wire.Caller { return cdp.Session{Conn: r.conn} }

// admit reports whether an agent may use the browser, and if so keeps the browser for it.
func (r *remote) admit(agent wire.Agent) bool {
	if agent.ID != r.owner.ID && (agent.Project == "" || agent.Project != r.owner.Project) {
		return false
	}
	until := time.Now().Add(restartTime)
	if agent.Shell {
		until = time.Now().Add(shellTime)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if until.After(r.wanted) {
		r.wanted = until
	}
	return true
}

func (r *remote) abandoned() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return time.Now().After(r.wanted)
}

// pages lists the browser's sessions, the oldest first.
func (r *remote) pages() []*Target {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.SortedFunc(maps.Values(r.targets), func(a, b *Target) int { return cmp.Compare(a.order, b.order) })
}

// discover has the browser announce its pages, before it answers, and from then on every change to them.
func (r *remote) discover(ctx context.Context) error {
	if err := r.browser().Call(ctx, "Target.setDiscoverTargets", object{"discover": false}, nil); err != nil {
		return err
	}
	return r.browser().Call(ctx, "Target.setDiscoverTargets", object{"discover": true, "filter": []object{{"type": "page"}}}, nil)
}

func (r *remote) hear(event cdp.Event) {
	if event.Method == "Fetch.requestPaused" {
		go r.serveFile(event.Params)
		return
	}
	var about targetEvent
	if strings.HasPrefix(event.Method, "Target.") {
		about = decode[targetEvent](event.Params)
	}
	r.mu.Lock()
	listening, target := r.attached[event.Session], r.targets[cmp.Or(about.TargetID, about.TargetInfo.TargetID)]
	dismissed := r.dismissed[about.TargetInfo.TargetID] && target == nil
	switch {
	case event.Method == "Target.attachedToTarget" && listening != nil:
		r.attached[about.SessionID] = listening
	case event.Method == "Target.attachedToTarget" && target != nil:
		r.attached[about.SessionID] = target
	case event.Method == "Target.detachedFromTarget":
		delete(r.attached, about.SessionID)
	}
	r.mu.Unlock()
	switch {
	case event.Method == "Target.detachedFromTarget" && listening == nil:
		r.conn.Abandon(about.SessionID, cdp.ErrClosed)
	case listening != nil:
		listening.hearFrom(event)
	case event.Method == "Target.targetCreated" || (event.Method == "Target.targetInfoChanged" && !dismissed):
		r.see(about.TargetInfo, target)
	case event.Method == "Target.targetCrashed" && target != nil:
		target.crash()
	case event.Method == "Target.targetDestroyed" && target != nil:
		r.drop(target)
	}
}

// see takes in a page that is new, or has changed. t is its session, if it has one.
func (r *remote) see(info targetInfo, t *Target) {
	if !isWeb(info.URL) || info.Type != "page" || info.Subtype != "" {
		if t != nil {
			r.drop(t)
		}
		return
	}
	if t == nil {
		r.mu.Lock()
		r.made++
		t = newTarget(r, info.TargetID, string(r.kind[0])+strings.ToLower(rand.Text()[:5]), r.made)
		r.targets[info.TargetID] = t
		opener := r.targets[info.OpenerID]
		r.mu.Unlock()
		if opener != nil {
			opener.opened(t.id)
		}
		if r.kind == wire.Isolated && t.order > 1 {
			// Its dialogs would stall its opener too. If it closes first, there is nothing to attach to.
			go func() { _, _ = t.Watch(context.Background(), nil) }()
		}
	}
	t.describe(info)
	r.fleet.Sessions.Put(t)
}

// drop ends a page's session. A launched browser ends with its first page.
func (r *remote) drop(t *Target) {
	r.fleet.Sessions.Remove(t)
	r.mu.Lock()
	delete(r.targets, t.targetID)
	r.mu.Unlock()
	t.hear("Inspector.detached", nil)
	if r.kind == wire.Isolated && t.order == 1 {
		r.conn.Close()
	} else {
		go t.detach()
	}
}
