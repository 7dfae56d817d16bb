package browser

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync"
	"time"

	"layoutdelta/bridge/wire"
)

const (
	// lingerTime is how long the debugger stays on a user's tab after its last use. Its bar moves the
	// page, so it is not put up and taken down for each call.
	lingerTime = 45 * time.Second
	// barMs is how long a viewport must keep its size for that bar to have arrived.
	barMs = 120
)

// relay is what lasts of a user's tab while its sessions are made anew: the debugger's state.
type relay struct {
	journal *journal

	mu      sync.Mutex // held while attaching or detaching, and guards the fields below
	users   int
	enabled bool
	site    string
	linger  *time.Timer
}

func (t *Tab) attach(ctx context.Context) (release func(), err error) {
	r := t.relay
	r.mu.Lock()
	defer r.mu.Unlock()
	if err = t.enableRelay(ctx); err != nil {
		t.detachLater()
		return nil, err
	}
	r.users++
	return sync.OnceFunc(func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.users--
		t.detachLater()
	}), nil
}

func (t *Tab) enableRelay(ctx context.Context) error {
	// What happened on another site, or in another project's page, is not this agent's to hear.
	if site := t.ref().Origin + " " + t.project; site != t.relay.site {
		t.relay.site = site
		t.change(func() { t.happenings, t.heard = nil, 0 })
	}
	debugger, err := wire.AttachTab.Call(ctx, t, t.ref())
	if err != nil || (t.relay.enabled && !debugger.Fresh) {
		return err
	}
	t.change(func() { t.since, t.crashed, t.dialog = time.Now().UnixMilli(), false, nil })
	if err = enable(ctx, t.DevTools()); err == nil {
		_, err = wire.AskView.Call(ctx, t.frame(0), wire.ViewQuery{Quiet: barMs})
	}
	t.relay.enabled = err == nil
	return err
}

// detachLater starts the wait after which an unused debugger leaves. The caller holds the relay's lock.
func (t *Tab) detachLater() {
	r := t.relay
	if r.linger != nil {
		r.linger.Stop()
	}
	r.linger = time.AfterFunc(lingerTime, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.users == 0 {
			// A browser that has gone has detached it already.
			_, _ = wire.DetachTab.Call(context.Background(), t, t.ref())
		}
	})
}

// command has no time limit of its own, since a navigation needs a longer one than the rest.
func (t *Tab) command(ctx context.Context, method string, params, result any) error {
	encoded, err := json.Marshal(params)
	if err != nil {
		return err
	}
	err = t.worker.Call(ctx, wire.OrderTab.Name, wire.Order{To: t.ref(), Method: method, Params: encoded}, result)
	if errors.Is(err, context.DeadlineExceeded) && strings.HasPrefix(method, "Input.") {
		// While a debugger is attached, the browser does not offer to end a page that is stuck.
		_, _ = wire.DetachTab.Call(context.WithoutCancel(ctx), t, t.ref())
	}
	return t.explain(err)
}

func (t *Tab) turn(ctx context.Context, agent string) error {
	_, err := wire.TurnInTab.Call(ctx, t, wire.Turn{To: t.ref(), Agent: agent})
	return err
}

func (t *Tab) inFront() bool { return false }

// revive has the browser reload a tab that cannot do so through the debugger. One that is stuck
// in a loop stays so: the browser lets no extension end a page's script.
func (t *Tab) revive(ctx context.Context, verb wire.Verb) error {
	stop, err := t.Watch(ctx, nil)
	if err == nil {
		stop()
		if err = t.trouble(); !wire.Is(err, wire.PageCrashed) {
			return nil
		}
	}
	// A tab that shows an error page counts as busy.
	if !wire.Is(err, wire.PageCrashed) && !wire.Is(err, wire.PageBusy) && (!wire.Is(err, wire.NoDebugger) || verb != wire.ReloadPage) {
		return err
	}
	if err := t.Reload(ctx); err != nil {
		return err
	}
	t.change(func() { t.crashed = false })
	for end := time.Now().Add(followTime); ; {
		if err := sleep(ctx, 2*lookAgain); err != nil {
			return err
		}
		if _, err = wire.AskView.Call(ctx, t.frame(0), wire.ViewQuery{}); err == nil || time.Now().After(end) {
			return err
		}
	}
}
