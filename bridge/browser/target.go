package browser

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"layoutdelta/bridge/browser/cdp"
	"layoutdelta/bridge/wire"
)

// Target is a page in a launched or an attached browser.
type Target struct {
	page
	remote       *remote
	id, targetID string
	order        int
	worlds       worlds
	roots        roots
	attaching    sync.Mutex // held while attaching, and guards enabled
	enabled      bool

	state    sync.Mutex // guards the fields below
	info     targetInfo
	activeAt int64
	// sessions holds the page's own CDP session, and then those of its frames in other processes.
	sessions []string
}

func newTarget(r *remote, targetID, id string, order int) *Target {
	t := &Target{remote: r, id: id, targetID: targetID, order: order, activeAt: time.Now().UnixMilli()}
	t.page = page{t, newJournal()}
	if t.topFrame = targetID; r.kind == wire.Isolated {
		t.unattended = t.DevTools()
	}
	return t
}

// Info describes the page.
func (t *Target) Info() wire.Session {
	t.state.Lock()
	defer t.state.Unlock()
	return wire.Session{ID: t.id, Kind: t.remote.kind, URL: t.info.URL, Title: t.info.Title, Project: t.remote.owner.Project, ActiveAt: t.activeAt}
}

func (t *Target) describe(info targetInfo) {
	t.state.Lock()
	defer t.state.Unlock()
	t.info = info
}

// Admit reports whether an agent may use the page: its maker may, and the agents of the same project.
func (t *Target) Admit(agent wire.Agent) bool { return t.remote.admit(agent) }

// Maker is the id of the agent that launched or attached to the page's browser.
func (t *Target) Maker() string { return t.remote.owner.ID }

func (t *Target) cdpSessions() []string {
	t.state.Lock()
	defer t.state.Unlock()
	return slices.Clone(t.sessions)
}

func (t *Target) on(session string) wire.Caller { return cdp.Session{Conn: t.remote.conn, ID: session} }

func (t *Target) explain(err error) error {
	refusal, refused := errors.AsType[*cdp.Refusal](err)
	if errors.Is(err, cdp.ErrClosed) || (refused && (strings.Contains(refusal.Message, "with given id") && !isLost(err))) {
		return wire.Fail(wire.SessionGone, "call session_list to see the open ones", "session %s has closed, or its browser has gone", t.id)
	} else if refused && strings.Contains(refusal.Message, "crashed") {
		return errCrashed
	}
	return err
}

// connect opens the page's CDP session, which needs nothing of the page itself.
func (t *Target) connect(ctx context.Context) error {
	if len(t.cdpSessions()) > 0 {
		return nil
	}
	var attached struct{ SessionID string }
	if err := t.remote.browser().Call(ctx, "Target.attachToTarget", object{"targetId": t.targetID, "flatten": true}, &attached); err != nil {
		return t.explain(err)
	}
	t.state.Lock()
	t.sessions = []string{attached.SessionID}
	t.state.Unlock()
	// The browser answers this one, and says at once if the page has crashed.
	return t.command(ctx, "Inspector.enable", nil, nil)
}

var followFrames = object{"autoAttach": true, "flatten": true, "waitForDebuggerOnStart": false, "filter": []object{{"type": "iframe"}}}

// attach is for good: nobody is disturbed by it.
func (t *Target) attach(ctx context.Context) (release func(), err error) {
	t.attaching.Lock()
	defer t.attaching.Unlock()
	if !t.enabled {
		if t.remote.kind == wire.Attached {
			t.change(func() { t.since = time.Now().UnixMilli() })
		}
		if err = t.connect(ctx); err == nil {
			err = t.trouble()
		}
		if err == nil {
			err = enable(ctx, t.DevTools())
		}
		if err == nil && t.remote.viewport != nil {
			err = t.send(ctx, "Emulation.setDeviceMetricsOverride", t.remote.viewport)
		}
		if err == nil {
			err = t.send(ctx, "Target.setAutoAttach", followFrames)
		}
		t.enabled = err == nil
	}
	return func() {}, err
}

func (t *Target) detach() {
	if sessions := t.cdpSessions(); len(sessions) > 0 {
		// A page that has closed is detached already.
		_ = withinTime(context.Background(), func(ctx context.Context) error {
			return t.remote.browser().Call(ctx, "Target.detachFromTarget", object{"sessionId": sessions[0]}, nil)
		})
	}
}

func (t *Target) command(ctx context.Context, method string, params, result any) error {
	sessions := t.cdpSessions()
	if len(sessions) == 0 {
		return wire.Fail(wire.Internal, "", "%s was sent before attaching", method)
	}
	return t.explain(t.on(sessions[0]).Call(ctx, method, params, result))
}

// hearFrom takes in an event of the page's, or of one of its frames in another process.
func (t *Target) hearFrom(event cdp.Event) {
	sessions := t.cdpSessions()
	own := len(sessions) == 0 || event.Session == sessions[0]
	switch event.Method {
	case "Target.attachedToTarget":
		child := decode[targetEvent](event.Params)
		if !isWeb(child.TargetInfo.URL) {
			return
		}
		t.state.Lock()
		t.sessions = append(t.sessions, child.SessionID)
		t.state.Unlock()
		t.worlds.changes.Add(1)
		go func() {
			// A frame that goes meanwhile has nothing more to report.
			_ = withinTime(context.Background(), func(ctx context.Context) error {
				frame := t.on(child.SessionID)
				return errors.Join(frame.Call(ctx, "Target.setAutoAttach", followFrames, nil), enable(ctx, frame))
			})
		}()
	case "Target.detachedFromTarget":
		child := decode[targetEvent](event.Params).SessionID
		t.state.Lock()
		t.sessions = slices.DeleteFunc(t.sessions, func(id string) bool { return id == child })
		t.state.Unlock()
		t.worlds.end(child, 0)
		t.remote.conn.Abandon(child, errFrameGone)
	case "Page.frameAttached":
		t.worlds.changes.Add(1)
	case "Page.frameNavigated":
		t.worlds.changes.Add(1)
		t.worlds.renew(decode[frameTree](event.Params).Frame.ID, mainWorld{})
	case "Runtime.executionContextCreated":
		if made := decode[contextEvent](event.Params).Context; made.AuxData.IsDefault {
			t.worlds.renew(made.AuxData.FrameID, mainWorld{event.Session, made.ID})
		}
	case "Runtime.executionContextDestroyed", "Runtime.executionContextsCleared":
		t.worlds.end(event.Session, decode[struct{ ExecutionContextID int }](event.Params).ExecutionContextID)
	case "Inspector.targetCrashed":
		if own {
			t.crash()
		}
		return
	}
	if own || !strings.HasPrefix(event.Method, "Page.") && !strings.HasPrefix(event.Method, "Inspector.") {
		t.hear(event.Method, event.Params)
	}
}

func (t *Target) crash() {
	t.hear("Inspector.targetCrashed", nil)
	t.worlds.renew(t.targetID, mainWorld{})
	for _, session := range t.cdpSessions() {
		t.remote.conn.Abandon(session, errCrashed)
	}
}

// opened puts the id of a new tab's session to the happening that announced the tab.
func (t *Target) opened(id string) {
	t.change(func() {
		for i := t.heard; i < len(t.happenings); i++ {
			if h := &t.happenings[i]; h.Kind == wire.NewTab && h.Detail == "" {
				h.Detail = id
				return
			}
		}
	})
}

func (t *Target) turn(context.Context, string) error { return nil }

func (t *Target) inFront() bool { return t.remote.kind == wire.Isolated && len(t.remote.pages()) == 1 }

// revive reloads a page that has crashed, and ends the script of one that is stuck in a loop.
func (t *Target) revive(ctx context.Context, _ wire.Verb) error {
	t.attaching.Lock()
	err := withinTime(ctx, t.connect)
	t.attaching.Unlock()
	if err != nil && !wire.Is(err, wire.PageCrashed) {
		return err
	}
	if wire.Is(t.trouble(), wire.PageCrashed) {
		before, _ := t.progress()
		t.change(func() { t.crashed, t.loading.requested = false, time.Now().Add(time.Second) })
		err = t.send(ctx, "Page.reload", object{})
		t.awaitLoad(ctx, before, followTime)
		return err
	}
	brief, cancel := context.WithTimeout(ctx, stuckTime)
	defer cancel()
	if t.trouble() == nil && errors.Is(t.command(brief, "Runtime.evaluate", object{"expression": "0"}, nil), context.DeadlineExceeded) {
		// It may instead be waiting for a server. Whichever it is, the load that follows tells.
		_ = t.send(ctx, "Page.stopLoading", object{})
		_ = t.send(ctx, "Runtime.terminateExecution", object{})
	}
	return nil
}

// Selection is refused: only a tab with the extension has one.
func (t *Target) Selection(context.Context) (wire.Pick, error) {
	return wire.Pick{}, wire.Fail(wire.NoSelection, "leave session_id out", "nobody selects anything in session %s", t.id)
}

// Reload reloads the page, past the cache.
func (t *Target) Reload(ctx context.Context) error {
	if _, err := t.Watch(ctx, nil); err != nil {
		return err
	}
	return t.send(ctx, "Page.reload", object{"ignoreCache": true})
}

// Close closes an isolated page. An attached one stays open, and is only let go.
func (t *Target) Close(ctx context.Context) error {
	r := t.remote
	r.mu.Lock()
	r.dismissed[t.targetID] = true
	r.mu.Unlock()
	if r.drop(t); len(r.pages()) == 0 || (r.kind == wire.Isolated && t.order == 1) {
		r.conn.Close()
		<-r.gone
	} else if r.kind == wire.Isolated {
		return withinTime(ctx, func(ctx context.Context) error {
			return r.browser().Call(ctx, "Target.closeTarget", object{"targetId": t.targetID}, nil)
		})
	}
	return nil
}
