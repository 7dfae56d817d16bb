package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"layoutdelta/bridge/wire"
)

const (
	// openTime allows for a dev server's first build.
	openTime = 20 * time.Second
	// followTime is how long an action waits for a navigation that it caused.
	followTime = 5 * time.Second
	// stuckTime is how long a page may stay silent before a load is forced on it.
	stuckTime = time.Second
	lookAgain = 50 * time.Millisecond
)

type devtools struct{ transport }

func (d devtools) Call(ctx context.Context, method string, params, result any) error {
	if result == nil {
		result = new(json.RawMessage)
	}
	return withinTime(ctx, func(ctx context.Context) error { return d.command(ctx, method, params, result) })
}

// DevTools takes CDP commands to the page.
func (p page) DevTools() wire.Caller { return devtools{p.transport} }

func (p page) send(ctx context.Context, method string, params object) error {
	return p.DevTools().Call(ctx, method, params, nil)
}

// Watch keeps the debugger attached, and passes its events to hear, until stop is called.
func (p page) Watch(ctx context.Context, hear func(string, json.RawMessage)) (stop func(), err error) {
	var release func()
	err = withinTime(ctx, func(ctx context.Context) error {
		release, err = p.attach(ctx)
		return err
	})
	if err != nil || hear == nil {
		return release, err
	}
	unlisten := p.listen(hear)
	return func() {
		unlisten()
		release()
	}, nil
}

// Take waits for the page's turn, and readies it for an action.
func (p page) Take(ctx context.Context, agent wire.Agent, action wire.Action) (release func(), err error) {
	select {
	case p.turns <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if action.Verb == wire.OpenPage || action.Verb == wire.ReloadPage {
		err = p.revive(ctx, action.Verb)
	}
	who, detach := &actor{agent.Name, action, p.DevTools()}, func() {}
	if err == nil {
		detach, err = p.Watch(ctx, nil)
	}
	if wire.Is(err, wire.NoDebugger) {
		who.devtools, detach = nil, func() {}
	} else if err != nil {
		<-p.turns
		return nil, err
	}
	p.change(func() {
		p.actor = who
		p.answerDialog()
	})
	cut := p.film(ctx)
	return func() {
		cut()
		p.change(func() { p.actor = nil })
		detach()
		<-p.turns
	}, nil
}

// errHindered ends an action whose target has an obstacle.
var errHindered = errors.New("the target cannot be used")

// Act does one thing. The caller has taken the page.
func (p page) Act(ctx context.Context, action wire.Action) (wire.Deed, error) {
	if action.Verb == wire.Pause {
		return p.wait(ctx, action)
	}
	p.mu.Lock()
	who, before := p.actor, p.loading
	p.mu.Unlock()
	h := &hand{page: p, action: action, trusted: who.devtools != nil}
	err := p.turn(ctx, cmp.Or(who.name, "agent"))
	if err == nil {
		err = h.do(ctx)
	}
	// A tab that has closed or left needs no telling.
	_ = p.turn(context.WithoutCancel(ctx), "")
	if errors.Is(err, errHindered) {
		return h.deed, nil
	} else if err != nil {
		return h.deed, err
	}
	if action.Verb == wire.OpenPage || action.Verb == wire.ReloadPage {
		return p.arrive(ctx, before)
	}
	h.deed.Loading = !p.awaitLoad(ctx, before, followTime)
	return h.deed, nil
}

// navigate starts a load, and returns once the server has answered.
func (p page) navigate(parent context.Context, action wire.Action) error {
	if action.Verb == wire.ReloadPage {
		p.change(func() { p.loading.requested = time.Now().Add(time.Second) })
		return p.send(parent, "Page.reload", object{"ignoreCache": true})
	}
	address, err := p.route(parent, action.Text)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(parent, openTime)
	defer cancel()
	var result struct{ ErrorText, LoaderID string }
	before, _ := p.progress()
	switch err = p.command(ctx, "Page.navigate", object{"url": address}, &result); {
	case errors.Is(err, context.DeadlineExceeded) && parent.Err() == nil:
		// Until the navigation is given up, the page answers nothing.
		return errors.Join(wire.Fail(wire.LoadFailed, "check the server", "the server did not answer within %v", openTime), p.send(parent, "Page.stopLoading", object{}))
	case result.ErrorText != "":
		p.awaitLoad(parent, before, time.Second)
		p.Unheard()
		return wire.Fail(wire.LoadFailed, "check the address, and that its server is running", "the page did not load: %s", result.ErrorText)
	case result.LoaderID != "":
		p.change(func() {
			if p.loading.commits == before.commits {
				p.loading.requested = time.Now().Add(followTime)
			}
		})
	}
	return err
}

// arrive waits for the load that navigate started, and describes the page.
func (p page) arrive(ctx context.Context, before loading) (wire.Deed, error) {
	loaded := p.awaitLoad(ctx, before, openTime)
	view, err := wire.AskView.Call(ctx, p.frame(0), wire.ViewQuery{})
	if err == nil && wire.Origin(view.Page.URL) == "chrome-error://chromewebdata" {
		err = wire.Fail(wire.LoadFailed, "check that its server is running", "the page did not load")
	} else if !loaded && wire.Is(err, wire.PageBusy) {
		err = wire.Fail(wire.PageBusy, "call page_map in a moment; it may be very large, or stuck in a loop", "the page is still loading after %v, and does not answer", openTime+answerTime)
	}
	return wire.Deed{Page: &view.Page, Loading: !loaded}, err
}

// wait passes the time, or waits that long at most for an element or a text to be visible.
func (p page) wait(ctx context.Context, action wire.Action) (wire.Deed, error) {
	query := wire.SearchQuery{Query: action.Selector, Mode: wire.BySelector}
	if action.Selector == "" {
		query = wire.SearchQuery{Query: action.Text, Mode: wire.ByText}
	}
	var deed wire.Deed
	end := time.Now().Add(time.Duration(action.Ms) * time.Millisecond)
	for {
		pause := time.Until(end)
		if query.Query != "" {
			found, err := p.Search(ctx, query)
			if err != nil && !wire.Is(err, wire.PageBusy) {
				return deed, err
			}
			deed.Target = nil
			for _, match := range found.Matches {
				if obstacle := match.Item.Obstacle; obstacle == nil || obstacle.Kind == wire.OutOfView {
					match.Item.Obstacle = nil
					return wire.Deed{Target: &match.Item}, nil
				}
				deed.Target = cmp.Or(deed.Target, &match.Item)
			}
			pause = min(pause, lookAgain)
		}
		if pause <= 0 {
			break
		}
		if err := sleep(ctx, pause); err != nil {
			return deed, err
		}
	}
	if query.Query != "" && deed.Target == nil {
		return deed, wire.Fail(wire.TimedOut, "call page_map to see what is there", "nothing matched within %d ms", action.Ms)
	}
	return deed, nil
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
